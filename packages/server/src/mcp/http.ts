import { randomUUID } from 'node:crypto';
import {
  createMcpHandler,
  InMemoryServerEventBus,
  isInitializeRequest,
  isJSONRPCNotification,
  isJSONRPCRequest,
} from '@modelcontextprotocol/server';
import type { App, Seat } from '@ringi/app';
import { invokeWhile } from '../access/visitor.ts';
import { asRingiError } from '../http/errors.ts';
import { Catalog } from './catalog.ts';
import { Deliveries } from './deliveries.ts';
import { listenedTo, targetOf, watchResource } from './resources.ts';
import { RingiServer, type Service } from './server.ts';

export interface McpRequest {
  seat: Seat;
  /** The request's JSON, which the caller has read within its own limit on size. */
  body: unknown;
  /** Aborts when the response has ended or the client has gone. */
  closed: AbortSignal;
  /** Resolves once a successful response has left this machine, and otherwise never. */
  delivered: Promise<void>;
  /** Throws if the credential no longer stands for the seat. */
  requireStanding(): void;
}

const SESSION_HEADER = 'mcp-session-id';

/**
 * MCP over Streamable HTTP, in either protocol generation. It checks neither Host, Origin nor token: the caller does,
 * and says which seat the request stands for.
 */
export function mcpOverHttp(
  app: App,
  { version, report }: { version: string; report(error: unknown): void },
): (request: Request, call: McpRequest) => Promise<Response> {
  const catalog = new Catalog(app.operations, { seated: true });
  /**
   * A client of the older generation cancels with a second request, and leaves the first one open but unread. A wait
   * that went on would take the seat's next mail there. Its session id only tells its request ids from other clients'.
   */
  const cancellable = new Map<string, RingiServer>();
  return async (request, { seat, body, closed, delivered, requireStanding }) => {
    const keyOf = (id: unknown): string =>
      JSON.stringify([seat.room.id, seat.agent, request.headers.get(SESSION_HEADER), id]);
    if (isJSONRPCNotification(body) && body.method === 'notifications/cancelled')
      await cancellable.get(keyOf(body.params?.requestId))?.close();

    const identity = { seat };
    const invokeForSeat: Service['invoke'] = async (...call) => {
      const outcome = await invokeWhile(requireStanding)(...call).catch((error: unknown) => {
        throw asRingiError(error, report);
      });
      return { ...outcome, acknowledge: async () => void delivered.then(outcome.acknowledge).catch(report) };
    };
    const service = { app, version, identity, catalog, deliveries: new Deliveries(report), invoke: invokeForSeat };
    const bus = new InMemoryServerEventBus();
    const serverFor = ({ era }: { era: string }): RingiServer => {
      // The older generation has no stream here to deliver updates on.
      const server = new RingiServer(service, { subscribe: era === 'modern' });
      if (era !== 'modern' && isJSONRPCRequest(body) && !closed.aborted) {
        const key = keyOf(body.id);
        cancellable.set(key, server);
        closed.addEventListener('abort', () => cancellable.get(key) === server && cancellable.delete(key));
      }
      return server;
    };
    const handler = createMcpHandler(serverFor, { bus });
    let listening = (): void => {};
    const listened = new Promise<void>((resolve) => {
      listening = resolve;
    });
    const notify = (uri: string): void => void listened.then(() => bus.publish({ kind: 'resource_updated', uri }));
    const uris = listenedTo(body).filter((uri) => !targetOf(uri)?.session);
    await Promise.all(uris.map((uri) => watchResource(uri, { app, identity, stop: closed, notify, report })));
    const response = await handler.fetch(request, { parsedBody: body }).finally(listening);
    if (isInitializeRequest(body) && response.ok) response.headers.set(SESSION_HEADER, randomUUID());
    return response;
  };
}
