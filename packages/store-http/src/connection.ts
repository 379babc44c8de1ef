import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Identity, type Signer, type Signers, StoreError, type StoreFault } from '@ringi/core';
import { oneLine, sha256 } from '@ringi/core/internals';
import { RELAY, signRequest } from '@ringi/core/relay';
import { parseAddress } from './address.ts';
import { type Exchange, Transport } from './transport.ts';

export interface Call extends Pick<Exchange, 'method' | 'appends' | 'stop' | 'started'> {
  log: string;
  /** What follows the log's name. */
  path: string;
  json?: unknown;
  /** What follows the JSON in the body. */
  payload?: { size: number; held: readonly Uint8Array[]; rest?(): AsyncIterable<Uint8Array> };
}

const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const RATE_RETRIES = 5;
const RATE_PAUSE_MS = 1000;
const FAULTS: Record<number, StoreFault> = { 404: 'missing', 429: 'unreachable', 503: 'unreachable' };

/** Signed requests to one hub of a relay. */
export class Connection {
  signers: Signers;
  readonly #transport: Transport;
  readonly #place: string;
  readonly #host: string;
  /** By log, the key that the relay took last. */
  readonly #accepted = new Map<string, Signer>();

  constructor(url: string, signers: Signers) {
    const { base, place } = parseAddress(url);
    this.#transport = new Transport(base);
    this.#place = place;
    this.#host = new URL(base).hostname;
    this.signers = signers;
  }

  /** Tries this machine's keys in turn, since some may have been removed or not yet admitted. */
  async call(call: Call): Promise<IncomingMessage> {
    let refusal: StoreError | undefined;
    for (const signer of this.#candidates(call.log)) {
      const reply = await this.#send(call, signer);
      if (reply.statusCode === 200 || reply.statusCode === 204) {
        this.#accepted.set(call.log, signer);
        return reply;
      }
      const error = await this.#errorOf(reply, call);
      if (reply.statusCode !== 403) throw error;
      refusal ??= error;
    }
    throw refusal;
  }

  async json<T>(call: Call, isExpected: (value: unknown) => value is T): Promise<T> {
    const value = parseJson(await this.bytes(await this.call(call), call));
    if (isExpected(value)) return value;
    throw this.notARelay('its answer cannot be read');
  }

  async bytes(reply: IncomingMessage, { appends }: Pick<Call, 'appends'> = {}): Promise<Buffer> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of this.chunks(reply, appends)) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) throw this.notARelay('its answer is too long');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  async *chunks(reply: IncomingMessage, appends?: boolean): AsyncIterable<Uint8Array> {
    try {
      yield* reply;
    } catch (error) {
      throw this.#transport.lost(error, appends);
    }
  }

  notARelay(why: string): StoreError {
    return new StoreError('missing', `${this.#transport.base} does not answer as a ringi relay: ${why}.`, {
      hint: 'Check the URL: it is ringi+, the address that `ringi serve` prints, and /<hub>.',
    });
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  *#candidates(log: string): Iterable<Signer> {
    const tried = new Set<string>();
    const accepted = this.#accepted.get(log);
    for (const group of [() => (accepted ? [accepted] : []), () => this.signers(log)]) {
      for (const signer of group()) {
        if (tried.has(signer.identity.publicKey)) continue;
        tried.add(signer.identity.publicKey);
        yield signer;
      }
    }
    // With no key at all, the relay's refusal still says best what to do next.
    if (tried.size === 0) yield { identity: Identity.generate() };
  }

  async #send(call: Call, signer: Signer): Promise<IncomingMessage> {
    const { method, payload = { size: 0, held: [] } } = call;
    const target = `/relay/${this.#place}/${call.log}${call.path}`;
    const json = Buffer.from(call.json === undefined ? '' : JSON.stringify(call.json));
    if (json.length > RELAY.jsonBytes) throw new StoreError('denied', 'That request is too large for a relay.');
    const claim = { host: this.#host, json: { size: json.length, digest: sha256(json) } };
    const start = Buffer.concat([json, ...payload.held]);
    const { rest } = payload;
    const whole = async function* (): AsyncIterable<Uint8Array> {
      yield start;
      yield* rest?.() ?? [];
    };
    for (let tries = 0; ; tries++) {
      const headers = {
        authorization: signRequest(signer, method, target, { ...claim, time: Date.now() }),
        'content-length': json.length + payload.size,
      };
      const reply = await this.#transport.send({ ...call, target, headers, body: rest ? whole : () => start });
      if (reply.statusCode !== 429 || tries === RATE_RETRIES) return reply;
      reply.resume();
      await sleep(RATE_PAUSE_MS);
    }
  }

  async #errorOf(reply: IncomingMessage, call: Call): Promise<StoreError> {
    const status = reply.statusCode ?? 0;
    const answer = parseJson(await this.bytes(reply, call)) as { error?: Record<string, unknown> } | null | undefined;
    const { code, message, hint } = answer?.error ?? {};
    const unsure: StoreFault = call.appends ? 'unknown' : 'unreachable';
    if (typeof message === 'string') {
      const fault = FAULTS[status] ?? (status >= 500 ? unsure : 'denied');
      return new StoreError(fault, oneLine(message, 500), {
        hint: oneLine(String(hint ?? ''), 500),
        details: { refusal: oneLine(String(code), 40) },
      });
    }
    if (status < 500) return this.notARelay(`HTTP ${status}`);
    // A proxy speaks here, and it cannot know what the relay did.
    return new StoreError(unsure, `The relay ${this.#transport.base} answered HTTP ${status}.`, {
      hint: 'Check that `ringi serve` is running behind that address.',
    });
  }
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
