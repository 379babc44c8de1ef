import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { isRingiError, RingiError } from '@ringi/core';
import { Hono } from 'hono';
import type { Env } from './context.ts';
import { asRingiError, errorResponse, type HttpError } from './errors.ts';
import type { Site } from './site.ts';

export interface Listening {
  url: string;
  port: number;
  /** Lets requests that are under way finish, for a short while. */
  close(): Promise<void>;
}

/** Routes that serve a page replace the policy with their own. */
const SAFE_HEADERS = Object.entries({
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'; sandbox",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
});
const GRACE_MS = 2000;
const LINGER_MS = 30_000;
/** Longer than a proxy's usual 60 seconds, so that it is the proxy that closes an idle connection. */
const SERVER_OPTIONS = { keepAliveTimeout: 65_000, headersTimeout: 20_000 };

/**
 * Closing on unread bytes resets the connection, and a caller who is still sending then loses the answer. So it goes
 * out at once, but is ended only when the rest of the body has been discarded.
 */
async function answerAndLinger({ incoming, outgoing }: Env['Bindings'], response: Response): Promise<Response> {
  const body = Buffer.from(await response.arrayBuffer());
  outgoing.writeHead(response.status, { ...Object.fromEntries(response.headers), 'content-length': body.length });
  outgoing.write(body);
  await finished(incoming.resume(), { signal: AbortSignal.timeout(LINGER_MS) }).catch(() => {});
  outgoing.end();
  return RESPONSE_ALREADY_SENT;
}

/** A person who opens an address in a browser gets sentences, where a program gets JSON. */
export const newApp = (report: (error: unknown) => void, isPanel = (_path: string): boolean => false): Hono<Env> =>
  new Hono<Env>({ strict: false }).onError((thrown, c) => {
    const error = isRingiError(thrown) && isPanel(c.req.path) ? thrown : asRingiError(thrown, report);
    const response = errorResponse(error);
    if (response.status === 413) return answerAndLinger(c.env, response);
    if (c.req.header('sec-fetch-mode') !== 'navigate') return response;
    const headers = { ...Object.fromEntries(response.headers), 'content-type': 'text/plain; charset=utf-8' };
    return new Response(`${error.message}\n\n${error.hint}\n`, { status: response.status, headers });
  });

async function serverFor({ tls }: Site, listener: RequestListener): Promise<Server> {
  if (!tls) return createServer(SERVER_OPTIONS, listener);
  const https = await import('node:https');
  try {
    return https.createServer({ ...SERVER_OPTIONS, ...tls }, listener);
  } catch (cause) {
    const hint = 'Give the unencrypted PEM key of that certificate as --tls-key.';
    throw new RingiError('bad-tls', 'The TLS key and certificate cannot be used.', { kind: 'usage', hint, cause });
  }
}

export async function listen(app: Hono<Env>, site: Site, wantedPort: number): Promise<Listening> {
  const server = await serverFor(
    site,
    getRequestListener((request, env) => {
      const { incoming, outgoing } = env as Env['Bindings'];
      for (const [name, value] of SAFE_HEADERS) outgoing.setHeader(name, value);
      try {
        site.check(incoming);
      } catch (error) {
        return errorResponse(error as HttpError);
      }
      return app.fetch(request, env);
    }),
  );
  await once(server.listen({ port: wantedPort, host: site.host, backlog: 4096 }), 'listening').catch((cause) => {
    const busy = cause.code === 'EADDRINUSE';
    throw new RingiError(
      'cannot-listen',
      `Cannot listen on ${site.host}, port ${wantedPort}: ${busy ? 'it is in use' : cause.code}.`,
      {
        hint: busy ? 'Choose another with --port; 0 picks a free one.' : 'Check --host and --port.',
        cause,
      },
    );
  });
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: site.url(port),
    async close(): Promise<void> {
      const closed = once(server.close(), 'close');
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
      clearInterval(sweep);
      server.closeAllConnections();
      await closed;
    },
  };
}
