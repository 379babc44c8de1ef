import { pipeline, type Readable, type Writable } from 'node:stream';
import { ProtocolErrorCode, type RequestId, ResourceNotFoundError } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { type App, type Environment, errorJson, HOST_CHAT_VARIABLES, invoke, tendChats } from '@ringi/app';
import { Catalog } from './catalog.ts';
import { Deliveries } from './deliveries.ts';
import { withoutLargeRequests } from './large-requests.ts';
import { listenedTo, targetOf, watchResource } from './resources.ts';
import { RingiServer, type Service } from './server.ts';

export interface StdioOptions {
  version: string;
  operator?: boolean;
  /** The chat that started the server, by `--session` or by its environment. */
  session?: string;
  /** Where the operator's tools act when a call does not say. */
  hub?: string;
  room?: string;
  cwd: string;
  env: Environment;
  stdin: Readable;
  stdout: Writable;
  stderr: Writable;
  stop?: AbortSignal;
}

/** Serves either protocol generation, and resolves when the client has gone. */
export async function serveMcp(app: App, options: StdioOptions): Promise<void> {
  const { version, operator, session, hub, room, cwd, env, stdin, stdout, stderr } = options;
  const report = (error: unknown): void => void stderr.write(`ringi mcp: ${errorJson(error).error.message}\n`);
  const fromHost = HOST_CHAT_VARIABLES.some((name) => env[name]?.trim() === session);
  const identity = { operator, session, pinned: !fromHost, cwd, hub, room };
  const deliveries = new Deliveries(report);
  const closed = new AbortController();
  const service: Service = {
    app,
    version,
    identity,
    deliveries,
    invoke,
    catalog: new Catalog(app.operations, { operator }),
  };

  let current: RingiServer | undefined;
  const notify = (uri: string): void => void current?.server.sendResourceUpdated({ uri }).catch(report);
  /** By URI in the older generation, by the id of the listening request in the newer. */
  const subscriptions = new Map<RequestId, AbortController>();
  const unsubscribe = (key: RequestId): void => {
    subscriptions.get(key)?.abort();
    subscriptions.delete(key);
  };
  const subscribe = async (key: RequestId, uris: string[]): Promise<void> => {
    unsubscribe(key);
    const ending = new AbortController();
    subscriptions.set(key, ending);
    await Promise.all(uris.map((uri) => watchResource(uri, { app, identity, stop: ending.signal, notify, report })));
  };

  const requests = withoutLargeRequests((id, limit) => {
    const message = `The request is over the limit of ${limit}. Attach a large file with \`ringi agent send --attach\`.`;
    transport.send({ jsonrpc: '2.0', id, error: { code: ProtocolErrorCode.InvalidRequest, message } }).catch(report);
  });
  // The transport hears of a failure from the last stream.
  const transport = new StdioServerTransport(
    pipeline(stdin, requests, () => {}),
    stdout,
  );
  const serving = serveStdio(
    () => {
      current = new RingiServer(service, { subscribe: true });
      current.server.setRequestHandler('resources/subscribe', async ({ params: { uri } }) => {
        if (!targetOf(uri)) throw new ResourceNotFoundError(uri);
        await subscribe(uri, [uri]);
        return {};
      });
      current.server.setRequestHandler('resources/unsubscribe', ({ params: { uri } }) => {
        unsubscribe(uri);
        return {};
      });
      return current;
    },
    { transport, onerror: report },
  );
  const { onmessage, onclose } = transport;
  transport.onmessage = (message) => {
    const uris = listenedTo(message);
    if ('method' in message && message.method === 'notifications/cancelled')
      unsubscribe(message.params?.requestId as RequestId);
    if (uris.length === 0 || !('id' in message)) onmessage?.(message);
    else void subscribe(message.id as RequestId, uris).then(() => onmessage?.(message));
  };
  transport.onclose = () => {
    onclose?.();
    requests.destroy();
    closed.abort();
  };
  options.stop?.addEventListener('abort', () => void serving.close());

  await tendChats(app, closed.signal);
  for (const key of [...subscriptions.keys()]) unsubscribe(key);
  await deliveries.settled();
}
