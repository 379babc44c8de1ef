import { AgentCard } from '@a2a-js/sdk';
import { JsonRpcTransportHandler, ServerCallContext, validateVersion } from '@a2a-js/sdk/server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Seat } from '@ringi/app';
import type { Room } from '@ringi/core';
import { cardOf } from '@ringi/core/internals';
import { isObject } from '@ringi/core/relay';
import { Hono } from 'hono';
import { etag } from 'hono/etag';
import { type Admit, admitWithBody, otherSeat, type SeatedVisitor } from '../access/visitor.ts';
import { type ApiOptions, roomOf } from '../api/routes.ts';
import type { Env, HttpContext } from '../http/context.ts';
import { HttpError, jsonResponse } from '../http/errors.ts';
import { EventStream, frame } from '../http/event-stream.ts';
import { INVALID_REQUEST, parseRpcBody, rpcError } from '../http/json-rpc.ts';
import { RoomHandler } from './handler.ts';

type Answer = (c: HttpContext) => Response | Promise<Response>;

export interface A2aOptions extends Pick<ApiOptions, 'app' | 'limits' | 'stays' | 'version' | 'url' | 'report'> {
  admit: Admit<SeatedVisitor>;
  expose: readonly Seat[];
  /** For a route that needs no credential. */
  openly(answer: Answer): Answer;
}

const CARD_PATH = '/.well-known/agent-card.json';
const MODES = ['text/plain', 'application/json', 'application/octet-stream'];
const CARD_CACHING = { 'cache-control': 'max-age=60' };

export const agentPath = ({ hub, room, agent }: Seat): string => `/a2a/${hub}/${room.name}/${agent}`;

const failure = (id: unknown, error: unknown): object => ({
  jsonrpc: '2.0',
  id: id ?? null,
  error: JsonRpcTransportHandler.mapToJSONRPCError(error),
});

const isRequest = (body: unknown): body is { id: unknown } =>
  isObject(body) &&
  body.jsonrpc === '2.0' &&
  typeof body.method === 'string' &&
  (typeof body.id === 'string' || Number.isInteger(body.id) || body.id === null);

async function* whileAdmitted(room: Room, visitor: SeatedVisitor, stop: AbortSignal): AsyncIterable<unknown> {
  for await (const change of room.follow(stop)) {
    visitor.requireStanding();
    yield change;
  }
  visitor.requireStanding();
}

/** A failure before the first event is an ordinary answer, as the SDK's own server gives it. */
async function relayStream(
  c: HttpContext,
  id: unknown,
  events: AsyncIterable<unknown>,
  stallMs: number,
): Promise<Response> {
  let stream: EventStream | undefined;
  try {
    for await (const event of events) {
      stream ??= new EventStream(c.env.outgoing, stallMs);
      await stream.send(Buffer.from(frame(event)));
    }
    stream?.end();
  } catch (error) {
    if (!stream) return jsonResponse(failure(id, error));
    stream.end(frame(failure(id, error), 'error'));
  }
  return RESPONSE_ALREADY_SENT;
}

/** A card and a JSON-RPC endpoint for each exposed seat. The first one's card is also the server's. */
export function a2aRoutes({ app, admit, expose, openly, limits, stays, version, url, report }: A2aOptions): Hono<Env> {
  async function cardFor(seat: Seat): Promise<AgentCard> {
    const { agent, room } = seat;
    const { about, scope } = (await app.hub(seat.hub)).roomLog(room).view((rows) => cardOf(rows, agent));
    const description = about || scope || `${agent} takes tasks in the ringi room ${room.name}.`;
    const bearer = { scheme: 'Bearer', description: `The token of a seat in the room ${room.name}` };
    return AgentCard.fromJSON({
      ...{ name: agent, description, version, defaultInputModes: MODES, defaultOutputModes: MODES },
      supportedInterfaces: [{ url: url() + agentPath(seat), protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
      capabilities: { streaming: true, pushNotifications: false, extendedAgentCard: false },
      securitySchemes: { token: { httpAuthSecurityScheme: bearer } },
      securityRequirements: [{ schemes: { token: { list: [] } } }],
      skills: [{ id: 'task', name: 'Take a task', description: scope || description, tags: ['ringi', room.name] }],
    });
  }

  async function answer(c: HttpContext, seat: Seat): Promise<Response> {
    const [visitor, bytes] = await admitWithBody(c, admit, limits.bodyBytes);
    if (visitor.seat.room.id !== seat.room.id) throw otherSeat(visitor.seat);
    if (visitor.seat.agent === seat.agent) {
      const hint = `The caller needs a seat of its own: ringi token create ${seat.room.name}/<caller>`;
      throw new HttpError(403, 'own-seat', `This is ${seat.agent}'s own token.`, hint);
    }
    const { body, failure: unreadable } = parseRpcBody(bytes);
    if (unreadable) return jsonResponse(unreadable);
    if (!isRequest(body)) return jsonResponse(rpcError(INVALID_REQUEST, 'Send one JSON-RPC 2.0 request, with an id.'));
    // JSON-RPC lets a call leave its parameters out, and the SDK does not.
    const request = { params: {}, ...body };
    const [room, card] = [await roomOf(app, visitor), await cardFor(seat)];
    // The patch number of a version must not count.
    const requestedVersion = (c.req.header('a2a-version') || c.req.query('A2A-Version'))?.split('.', 2).join('.');
    const context = new ServerCallContext({ requestedVersion });
    try {
      validateVersion(context.requestedVersion, card, 'JSONRPC');
    } catch (error) {
      return jsonResponse(failure(request.id, error));
    }
    const follow = (): AsyncIterable<unknown> => whileAdmitted(room, visitor, stays.begin(c, visitor));
    const handler = new RoomHandler({ room, agent: seat.agent, card, serverUrl: url(), follow, report });
    const result = await new JsonRpcTransportHandler(handler).handle(request, context);
    return Symbol.asyncIterator in result ? relayStream(c, request.id, result, limits.stallMs) : jsonResponse(result);
  }

  const routes = new Hono<Env>();
  for (const seat of expose) {
    const card = openly(async () => jsonResponse(AgentCard.toJSON(await cardFor(seat)), 200, CARD_CACHING));
    if (seat === expose[0]) routes.get(CARD_PATH, etag(), card);
    routes.get(agentPath(seat) + CARD_PATH, etag(), card).post(agentPath(seat), (c) => answer(c, seat));
  }
  return routes;
}
