import { once } from 'node:events';
import { type Context, findSeat, type Input, readUserText, type Seat, usageError } from '@ringi/app';
import { isRingiError, neutralise, toPublicKey } from '@ringi/core';
import { requireMember } from '@ringi/core/internals';
import type { Limits } from './http/limits.ts';
import type { SERVE_FIELDS, Shipped } from './operations.ts';
import { type Server, type ServerOptions, startServer } from './server.ts';

type ServeInput = Input<typeof SERVE_FIELDS>;
export type Serving = Pick<Server, 'url' | 'port' | 'panel' | 'agents'>;

const DEFAULT_PORT = 7464;
const MAX_PEM_BYTES = 1024 * 1024;
const MiB = 1024 * 1024;

function within(flag: string, value: number, least: number, most: number): number {
  if (value >= least && value <= most) return value;
  throw usageError(`${flag} takes a number from ${least} to ${most}.`, 'See `ringi help serve`.');
}

const limitsOf = ({ maxRate, maxStreams, maxBody }: ServeInput): Partial<Limits> => ({
  ...(maxRate !== undefined && { rate: within('--max-rate', maxRate, 1, 1_000_000) }),
  ...(maxStreams !== undefined && { streams: within('--max-streams', maxStreams, 1, 100_000) }),
  ...(maxBody !== undefined && { bodyBytes: within('--max-body', maxBody, 1, 100) * MiB }),
});

async function tlsOf({ terminal }: Context, { tlsCert, tlsKey }: ServeInput): Promise<ServerOptions['tls']> {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  if (tlsCert === undefined || tlsKey === undefined)
    throw usageError('TLS needs both --tls-cert and --tls-key.', 'Give both PEM files.');
  const read = (path: string): Promise<string> => readUserText(terminal, path, MAX_PEM_BYTES);
  return { cert: await read(tlsCert), key: await read(tlsKey) };
}

function storeOf({ app, terminal }: Context, url: string | undefined): ServerOptions['store'] {
  const address = url === undefined ? undefined : app.backends.locate(url, undefined, terminal.cwd);
  if (address?.store !== 'http') return address;
  throw usageError(
    "A relay's store cannot be another relay.",
    'Use s3://bucket/prefix, sqlite:<path> or a git remote.',
  );
}

async function exposedSeat(context: Context, typed: string): Promise<Seat> {
  const seat = await findSeat(context.app, typed, context.hubName());
  const log = (await context.app.hub(seat.hub)).roomLog(seat.room);
  await context.syncOrStale(log);
  log.view((rows) => requireMember(rows, seat.agent));
  return seat;
}

/** Says a failure once, however many requests meet it in a row. */
function reporter(): ServerOptions['report'] {
  let last = '';
  return (error) => {
    const text = isRingiError(error) ? `${error.message} ${error.hint}` : String((error as Error)?.stack ?? error);
    if (text !== last) process.stderr.write(`${new Date().toISOString()} ${neutralise(text)}\n`);
    last = text;
  };
}

export async function* serve(context: Context, input: ServeInput, shipped: Shipped): AsyncIterable<Serving> {
  const { app, caller } = context;
  const { host, url, behindProxy } = input;
  const server = await startServer({
    ...{ app, host, url, behindProxy, ...shipped },
    port: within('--port', input.port ?? DEFAULT_PORT, 0, 65_535),
    tls: await tlsOf(context, input),
    store: storeOf(context, input.store),
    allowRoots: input.allowRoot?.map(toPublicKey),
    expose: await Promise.all((input.expose ?? []).map((seat) => exposedSeat(context, seat))),
    limits: limitsOf(input),
    report: reporter(),
  });
  try {
    yield { url: server.url, panel: server.panel, port: server.port, agents: server.agents };
    if (caller.stop && !caller.stop.aborted) await once(caller.stop, 'abort');
  } finally {
    await server.close();
  }
}
