// Every command loads this table, so it imports nothing of the server's.
import { type Fields, type Operation, operation } from '@ringi/app';
import type { ServedFiles } from './files.ts';

export type { TokenSummary } from './access/token-commands.ts';
export type { Serving } from './serve.ts';

/** What the package that holds the bin knows. */
export interface Shipped {
  version: string;
  files: ServedFiles;
}

const tokens = () => import('./access/token-commands.ts');

export const SERVE_FIELDS = {
  port: { type: 'integer', summary: '7464 unless given; 0 picks a free one' },
  host: { type: 'string', summary: '127.0.0.1 unless given; any other address needs TLS or --behind-proxy' },
  tlsCert: { type: 'string', summary: 'A PEM file with the certificate chain' },
  tlsKey: { type: 'string', summary: 'A PEM file with its private key' },
  behindProxy: { type: 'boolean', summary: 'Your word that a proxy at --url provides TLS' },
  url: { type: 'string', summary: 'The https URL at which others reach this server' },
  store: {
    type: 'string',
    summary: 'Where the relay keeps its hubs, such as s3://bucket/prefix; by default in the home',
  },
  allowRoot: { type: 'list', summary: 'Root keys of other machines that may create hubs on the relay' },
  expose: { type: 'list', summary: 'Seats that take tasks over A2A' },
  maxRate: { type: 'integer', summary: 'Requests a second for each credential; 500 unless given' },
  maxStreams: { type: 'integer', summary: 'Open streams; 2000 unless given' },
  maxBody: { type: 'integer', summary: "MiB in one request's body; 8 unless given" },
} as const satisfies Fields;

export const serverOperations = (shipped: () => Promise<Shipped>): Operation[] => [
  operation({
    name: 'serve',
    summary: 'Serve the panel, the HTTP API, MCP, A2A and the relay',
    access: 'operator',
    local: true,
    waits: true,
    input: SERVE_FIELDS,
    async load() {
      const [{ serve }, given] = await Promise.all([import('./serve.ts'), shipped()]);
      return (context, input) => serve(context, input, given);
    },
  }),
  operation({
    name: 'token create',
    summary: 'Make a bearer token that stands for one seat',
    access: 'operator',
    local: true,
    input: {
      seat: {
        type: 'string',
        positional: true,
        required: true,
        summary: '[<hub>:]<room>/<agent>; a new name is admitted',
      },
      expires: { type: 'string', summary: 'Such as 12h or 30d; by default it lasts until revoked' },
    },
    load: async () => (await tokens()).create,
  }),
  operation({
    name: 'token list',
    summary: 'List the tokens of this home',
    access: 'operator',
    local: true,
    readOnly: true,
    groupDefault: true,
    input: {},
    load: async () => (await tokens()).list,
  }),
  operation({
    name: 'token revoke',
    summary: 'End a token, and the streams that it has open',
    access: 'operator',
    local: true,
    input: { id: { type: 'string', positional: true, required: true, summary: "The token's id, or the token" } },
    load: async () => (await tokens()).revoke,
  }),
];
