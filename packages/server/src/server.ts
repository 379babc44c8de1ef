import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { App, Seat } from '@ringi/app';
import { own } from '@ringi/core/internals';
import { a2aRoutes, agentPath } from './a2a/routes.ts';
import { SignIn, signedOut } from './access/sign-in.ts';
import { Stays } from './access/stays.ts';
import { admitByToken } from './access/visitor.ts';
import { Courier } from './api/courier.ts';
import { Feeds } from './api/feed.ts';
import { mcpRoute } from './api/mcp-route.ts';
import { apiRoutes } from './api/routes.ts';
import { panelFile, type ServedFiles, textResponse } from './files.ts';
import { addressOf, type HttpContext } from './http/context.ts';
import { noRoute } from './http/errors.ts';
import { DEFAULT_LIMITS, type Limits, Meter } from './http/limits.ts';
import { listen, newApp } from './http/listen.ts';
import { Site, type SiteOptions } from './http/site.ts';
import { lensFrame } from './panel/frame.ts';
import { PANEL_OPERATIONS } from './panel/operations.ts';
import { Places, type PlacesOptions } from './relay/places.ts';
import { relayRoutes } from './relay/routes.ts';

export interface ServerOptions extends SiteOptions, PlacesOptions {
  app: App;
  files: ServedFiles;
  version: string;
  /** 0 picks a free one. */
  port: number;
  /** The seats that get an A2A agent card. */
  expose?: readonly Seat[];
  limits?: Partial<Limits>;
  /** Hears of failures that no caller is told the cause of. */
  report(error: unknown): void;
}

export interface Server {
  url: string;
  port: number;
  /** The address that signs the operator in. It is a secret. */
  panel: string;
  /** The URL of each exposed seat. */
  agents: string[];
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const { app, files, version, report, expose = [] } = options;
  const site = new Site(options);
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const meter = new Meter(limits);
  const stopping = new AbortController();
  const stop = stopping.signal;
  setMaxListeners(0, stop);
  const places = new Places(app, options);
  const signIn = new SignIn(meter);
  const url = (): string => listening.url;
  const courier = new Courier(stop, report);
  const admit = admitByToken(app, meter, (room) => courier.serve(room));
  const shared = { app, admit, limits, version, url, report, stays: new Stays(meter, stop) };
  const api = { ...shared, operations: app.operations, feeds: new Feeds(report) };
  const panelApi = {
    ...api,
    operations: [...app.operations, ...PANEL_OPERATIONS],
    admit: (c: HttpContext) => signIn.admit(c),
  };

  const openly = (answer: (c: HttpContext) => Response | Promise<Response>) => (c: HttpContext) => {
    meter.request(addressOf(c));
    return answer(c);
  };
  const routes = newApp(report, (path) => path.startsWith(signIn.path))
    .route('/v1', apiRoutes(api))
    .all('/mcp', mcpRoute(shared))
    .route('/relay', relayRoutes({ place: (name) => places.named(name), site, meter, stop, report }))
    .route('/', a2aRoutes({ ...shared, expose, openly }))
    .get(
      '/client/ringi.js',
      openly(async () => textResponse(await readFile(files.client), 'text/javascript')),
    )
    .get(
      '/skill/:name',
      openly((c) => {
        const text = own(files.skill, c.req.param('name') ?? '');
        return text === undefined ? c.notFound() : textResponse(text, 'text/markdown');
      }),
    )
    .get('/sign-in', (c) => signIn.enter(c, url()))
    .route(`${signIn.path}/v1`, apiRoutes(panelApi))
    .get(`${signIn.path}/:name?`, (c) => {
      signIn.admit(c);
      const name = c.req.param('name') ?? 'index.html';
      return name === 'frame' ? lensFrame(files.panel) : (panelFile(files.panel, name) ?? c.notFound());
    })
    .notFound(async (c) => {
      if (c.req.path.startsWith(signIn.path)) signIn.admit(c);
      else if (/^\/(?:panel(?:\/|$)|$)/.test(c.req.path)) throw signedOut();
      else await admit(c);
      throw noRoute();
    });

  app.home.ensure();
  const abandon = async (error: unknown): Promise<never> => {
    stopping.abort();
    await places.close();
    throw error;
  };
  // A store that was named is tried now, so that a mistake in it stops the start.
  if (options.store) await places.store().catch(abandon);
  const listening = await listen(routes, site, options.port).catch(abandon);
  return {
    url: listening.url,
    port: listening.port,
    panel: `${listening.url}/sign-in?code=${signIn.code}`,
    agents: expose.map((seat) => `${listening.url}${agentPath(seat)}/`),
    async close(): Promise<void> {
      stopping.abort();
      await listening.close();
      await places.close();
    },
  };
}
