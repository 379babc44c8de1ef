import { Agent, type ClientRequest, type IncomingMessage, request as plainRequest } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { StoreError } from '@ringi/core';

export interface Exchange {
  method: string;
  target: string;
  headers: Record<string, string | number>;
  /** Called for each try. */
  body?(): Uint8Array | AsyncIterable<Uint8Array>;
  /** If the reply is lost, the relay may have stored something. */
  appends?: boolean;
  stop?: AbortSignal;
  started?(request: ClientRequest): void;
}

/** How long a connection may take to open, and how long an open one may be silent. */
const CONNECT_MS = 5000;
const SILENCE_MS = 60_000;

/** node:http rather than fetch: it starts sooner, and it tells whether a request ever left this machine. */
export class Transport {
  readonly base: string;
  #client: Promise<{ agent: Agent; request: typeof plainRequest }> | undefined;

  constructor(base: string) {
    this.base = base;
  }

  async send(exchange: Exchange): Promise<IncomingMessage> {
    const { method, target, headers, stop: signal } = exchange;
    this.#client ??= this.#load();
    const { agent, request } = await this.#client;
    return new Promise((resolve, reject) => {
      let connected = false;
      const outgoing = request(this.base + target, { method, headers, agent, signal, timeout: CONNECT_MS }, resolve);
      const onConnect = (): void => {
        connected = true;
        outgoing.setTimeout(SILENCE_MS);
      };
      outgoing.on('socket', (socket) => {
        if (outgoing.reusedSocket) onConnect();
        else socket.once('encrypted' in socket ? 'secureConnect' : 'connect', onConnect);
      });
      outgoing.on('timeout', () => outgoing.destroy(new Error('timed out')));
      outgoing.on('error', (error) => reject(this.lost(error, connected && exchange.appends)));
      exchange.started?.(outgoing);
      const body = exchange.body?.();
      if (!body || body instanceof Uint8Array) outgoing.end(body);
      else pipeline(rejectingFirst(body, reject), outgoing).catch(() => {});
    });
  }

  lost(cause: unknown, mayHaveWritten = false): StoreError {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY|EPROTO/.test(code)) {
      return new StoreError('denied', `No trusted TLS connection to the relay ${this.base}: ${code}.`, {
        hint: "Check the URL's scheme and host. For a private authority, set NODE_EXTRA_CA_CERTS.",
        cause,
      });
    }
    const what = mayHaveWritten ? `The relay ${this.base} did not answer` : `Cannot reach the relay ${this.base}`;
    return new StoreError(mayHaveWritten ? 'unknown' : 'unreachable', `${what}: ${code || message}.`, {
      hint: 'Check the network, and that `ringi serve` is running there.',
      cause,
    });
  }

  async close(): Promise<void> {
    (await this.#client)?.agent.destroy();
  }

  async #load(): Promise<{ agent: Agent; request: typeof plainRequest }> {
    const scheme = this.base.startsWith('https:') ? await import('node:https') : { Agent, request: plainRequest };
    return { agent: new scheme.Agent({ keepAlive: true }), request: scheme.request };
  }
}

/** A source that fails must be reported as itself, not as the broken connection that it causes. */
async function* rejectingFirst(
  source: AsyncIterable<Uint8Array>,
  reject: (error: unknown) => void,
): AsyncIterable<Uint8Array> {
  try {
    yield* source;
  } catch (error) {
    reject(error);
    throw error;
  }
}
