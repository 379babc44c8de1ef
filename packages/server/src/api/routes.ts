import { posix } from 'node:path';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type App, Context, isStream, type Operation, operation } from '@ringi/app';
import type { Room } from '@ringi/core';
import { isObject } from '@ringi/core/relay';
import { Hono } from 'hono';
import type { Stays } from '../access/stays.ts';
import { type Admit, admitWithBody, invokeWhile, type Visitor } from '../access/visitor.ts';
import { parseJsonBody } from '../http/body.ts';
import { type Env, type HttpContext, wholeNumber } from '../http/context.ts';
import { badRequest, HttpError, jsonResponse } from '../http/errors.ts';
import { EventStream } from '../http/event-stream.ts';
import type { Limits } from '../http/limits.ts';
import { lastPosition, parseEventTypes } from './events.ts';
import type { Feeds } from './feed.ts';
import { openApiDocument } from './openapi.ts';
import { inPagesOf } from './pages.ts';
import { inputOfQuery, isOffered, pathsOf } from './table.ts';

export interface ApiOptions {
  app: App;
  operations: readonly Operation[];
  admit: Admit;
  limits: Limits;
  stays: Stays;
  feeds: Feeds;
  version: string;
  url(): string;
  report(error: unknown): void;
}

const MOST_LISTED = 500;

/** Stands for the routes that are written by hand, so that they find their room as any reading operation does. */
const READING = operation({
  name: 'events',
  summary: '',
  access: 'member',
  readOnly: true,
  input: {},
  load: async () => () => ({}),
});

export const roomOf = (app: App, { caller, requireStanding }: Visitor): Promise<Room> =>
  new Context(app, READING, caller).room().finally(requireStanding);

function wrongMethod({ env }: HttpContext, name: string, allowed: string[]): HttpError {
  env.outgoing.setHeader('allow', allowed.join(', '));
  return new HttpError(
    405,
    'wrong-method',
    `${name} does not take ${env.incoming.method}.`,
    `Use ${allowed.join(' or ')}.`,
  );
}

function inputOf(c: HttpContext, called: Operation, bytes: Buffer): Record<string, unknown> {
  const { incoming } = c.env;
  const query = incoming.url?.includes('?') ? inputOfQuery(called, c.req.queries()) : undefined;
  if (incoming.method !== 'POST') {
    if (called.readOnly && ['GET', 'HEAD'].includes(incoming.method ?? '')) return query ?? {};
    throw wrongMethod(c, called.name, called.readOnly ? ['GET', 'POST'] : ['POST']);
  }
  const body = parseJsonBody(bytes);
  if (!isObject(body)) throw badRequest('The body must be a JSON object.', 'For example: {"subject": "Hello"}');
  return query ? { ...query, ...body } : body;
}

/** The result of an operation that streams: one JSON object a line. */
function asLines(results: AsyncIterable<object>): Response {
  const iterator = results[Symbol.asyncIterator]();
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(`${JSON.stringify(value)}\n`));
    },
    cancel: async () => void (await iterator.return?.()),
  });
  return new Response(body, { headers: { 'content-type': 'application/jsonl' } });
}

/** Never inline, and never under a type that a browser would run. */
function asDownload(bytes: Uint8Array, path: string): Response {
  const name = Buffer.from(posix.basename(path)).toString('latin1');
  const encoded = name.replace(/[^\w.-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
  const disposition = `attachment; filename="${name.replace(/[^\w.-]+/g, '_')}"; filename*=UTF-8''${encoded}`;
  return new Response(bytes as Uint8Array<ArrayBuffer>, {
    headers: { 'content-type': 'application/octet-stream', 'content-disposition': disposition },
  });
}

/** The routes under `/v1`, for whomever `admit` lets in. */
export function apiRoutes({ app, admit, limits, stays, feeds, report, ...about }: ApiOptions): Hono<Env> {
  const offered = about.operations.filter(isOffered);
  const routes = new Hono<Env>();

  async function call(c: HttpContext, called: Operation): Promise<Response> {
    const [visitor, body] = await admitWithBody(c, admit, limits.bodyBytes);
    const input = inputOf(c, called, body);
    const caller = called.waits ? { ...visitor.caller, stop: stays.begin(c, visitor) } : visitor.caller;
    const run = inPagesOf(MOST_LISTED, invokeWhile(visitor.requireStanding));
    const { result, acknowledge } = await run(app, called, input, caller);
    // Mail counts as shown only once the answer has left, so a dropped connection repeats it and loses none.
    const { outgoing } = c.env;
    if (!outgoing.destroyed) outgoing.once('finish', () => acknowledge().catch(report));
    return isStream(result) ? asLines(result) : jsonResponse(result);
  }

  for (const called of offered) for (const path of pathsOf(called)) routes.all(path, (c) => call(c, called));

  return routes
    .all('/alive', async (c) => {
      await admit(c);
      return jsonResponse({});
    })
    .get('/openapi.json', async (c) => {
      await admit(c);
      return jsonResponse(openApiDocument(offered, { version: about.version, url: about.url() }));
    })
    .all('/events', async (c) => {
      const visitor = await admit(c);
      if (c.env.incoming.method !== 'GET') throw wrongMethod(c, 'events', ['GET']);
      const types = parseEventTypes(c.req.queries('types'));
      const resumed = c.req.header('last-event-id') || c.req.query('after');
      const after = resumed === undefined ? undefined : wholeNumber('Last-Event-ID', resumed, -1);
      const room = await roomOf(app, visitor);
      // Waiting for the room to get there would skip every event on the way, and say nothing.
      if (after !== undefined && after > lastPosition(room))
        throw badRequest(`${room.name} has not reached position ${after}.`, 'Resume with the id of one of its events.');
      const stop = stays.begin(c, visitor);
      feeds.listen({ room, visitor, types, after, stop, stream: new EventStream(c.env.outgoing, limits.stallMs) });
      return RESPONSE_ALREADY_SENT;
    })
    .get('/files/:message/:path{.+}', async (c) => {
      const { message, path } = c.req.param();
      const room = await roomOf(app, await admit(c));
      return asDownload(await room.messages.file(message, path), path);
    });
}
