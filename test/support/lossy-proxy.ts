import { request as forward, type IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream';
import { serveOnLoopback } from './loopback.ts';

type Fate = (request: IncomingMessage, count: number) => unknown;

/**
 * An HTTP proxy in front of a loopback server. `fate({ method, url, headers }, count)` decides each request:
 *
 * - `'drop-reply'`: the server carries it out, and the client's connection is cut instead of answered
 * - `'drop-request'`: the connection is cut, and the server never sees it
 * - anything else: it passes. A promise delays it.
 *
 * By default every fifth reply is dropped. `requests` lists what came in, as `{ method, url, fate }`.
 */
export async function startLossyProxy(
  target: string,
  fate: Fate = (_request, count) => count % 5 === 0 && 'drop-reply',
) {
  const { hostname, port } = new URL(target);
  const requests: { method?: string; url?: string; fate: unknown }[] = [];
  const server = await serveOnLoopback(async (request, response) => {
    const { method, url, headers } = request;
    const seen: (typeof requests)[number] = { method, url, fate: 'pass' };
    const count = requests.push(seen);
    seen.fate = (await fate(request, count)) || 'pass';
    if (seen.fate === 'drop-request') return response.destroy();
    // The Host header stays as it came, because S3 signatures cover it.
    const upstream = forward({ hostname, port, method, path: url, headers, agent: false }, (reply) => {
      if (seen.fate === 'drop-reply') return reply.resume().on('close', () => response.destroy());
      response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      pipeline(reply, response, () => {});
    });
    upstream.on('error', () => response.destroy());
    response.on('close', () => upstream.destroy());
    request.pipe(upstream);
  });
  return { ...server, requests };
}
