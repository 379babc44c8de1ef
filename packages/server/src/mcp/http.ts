import { createMcpHandler, InMemoryServerEventBus } from '@modelcontextprotocol/server';
import type { App, Seat } from '@ringi/app';
import { Catalog } from './catalog.ts';
import { Deliveries } from './deliveries.ts';
import { listenedTo, targetOf, watchResource } from './resources.ts';
import { RingiServer } from './server.ts';

export interface McpRequest {
  seat: Seat;
  /** The request's JSON, which the caller has read within its own limit on size. */
  body: unknown;
  /** Aborts when the response has ended or the client has gone. */
  closed: AbortSignal;
}

/**
 * MCP over Streamable HTTP, in either protocol generation. It checks neither Host, Origin nor token: the caller does,
 * and says which seat the request stands for.
 */
export function mcpOverHttp(
  app: App,
  { version, report }: { version: string; report(error: unknown): void },
): (request: Request, call: McpRequest) => Promise<Response> {
  const catalog = new Catalog(app.operations, { seated: true });
  return async (request, { seat, body, closed }) => {
    // Nothing outlives a request, so one client's request ids can never meet another's.
    const identity = { seat };
    const service = {
      app,
      version,
      identity,
      catalog,
      deliveries: new Deliveries(report),
    };
    const bus = new InMemoryServerEventBus();
    // The older generation has no stream here to deliver updates on.
    const handler = createMcpHandler(({ era }) => new RingiServer(service, { subscribe: era === 'modern' }), { bus });
    let listening = (): void => {};
    const listened = new Promise<void>((resolve) => {
      listening = resolve;
    });
    const notify = (uri: string): void => void listened.then(() => bus.publish({ kind: 'resource_updated', uri }));
    const uris = listenedTo(body).filter((uri) => !targetOf(uri)?.session);
    await Promise.all(uris.map((uri) => watchResource(uri, { app, identity, stop: closed, notify, report })));
    return handler.fetch(request, { parsedBody: body }).finally(listening);
  };
}
