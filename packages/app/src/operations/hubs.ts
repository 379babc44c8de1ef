import { STORE_KINDS } from '../home/hub-folder.ts';
import { type Operation, operation } from './operation.ts';

const hubs = () => import('../handlers/hubs.ts');
const rootKey = () => import('../handlers/root-key.ts');

const NAME = { type: 'string', positional: true, required: true, summary: "The hub's name on this machine" } as const;

export const HUB_OPERATIONS: Operation[] = [
  operation({
    name: 'hub list',
    summary: 'List the hubs that this machine knows',
    access: 'operator',
    readOnly: true,
    local: true,
    groupDefault: true,
    input: {},
    load: async () => (await hubs()).list,
  }),
  operation({
    name: 'hub create',
    summary: 'Start a hub, and make it current',
    access: 'operator',
    local: true,
    input: {
      name: NAME,
      url: {
        type: 'string',
        summary: 'A git remote, s3://bucket/prefix, ringi+https://… or sqlite:<path>; without it, in the home',
      },
      store: { type: 'string', choices: STORE_KINDS, summary: 'The kind of store, if the URL does not say' },
      signed: { type: 'boolean', summary: 'Changes nothing: every hub is signed' },
    },
    load: async () => (await hubs()).create,
  }),
  operation({
    name: 'hub add',
    summary: "Trust another machine's hub, or follow a known one to a new URL, and make it current",
    access: 'operator',
    local: true,
    input: {
      name: NAME,
      url: { type: 'string', positional: true, required: true, summary: 'Where the hub is' },
      root: { type: 'string', required: true, summary: "The operator's public key" },
      genesis: { type: 'string', summary: "The hub's id" },
    },
    load: async () => (await hubs()).add,
  }),
  operation({
    name: 'hub copy',
    summary: 'Write a hub and all its rooms to another store, with every id unchanged',
    access: 'operator',
    local: true,
    input: {
      from: NAME,
      to: {
        type: 'string',
        positional: true,
        required: true,
        summary: "An empty place's URL or path; or the name of a new or just created hub",
      },
      plain: { type: 'boolean', summary: 'Allow rooms that are not sealed onto a remote store' },
    },
    load: async () => (await import('../handlers/hub-copy.ts')).copy,
  }),
  operation({
    name: 'hub backup',
    summary: "Save the hub's root key to a new file",
    access: 'operator',
    local: true,
    input: {
      file: { type: 'string', positional: true, required: true, summary: 'Keep it secret, and off this machine' },
    },
    load: async () => (await rootKey()).backup,
  }),
  operation({
    name: 'hub restore',
    summary: "Become a hub's operator on this machine, from a backup of its root key",
    access: 'operator',
    local: true,
    input: {
      file: { type: 'string', positional: true, required: true, summary: 'What `hub backup` wrote; - reads stdin' },
      url: { type: 'string', summary: 'Where the hub is, if not where the backup says' },
    },
    load: async () => (await rootKey()).restore,
  }),
  operation({
    name: 'hub use',
    summary: 'Make a hub current',
    access: 'operator',
    local: true,
    input: { name: NAME },
    load: async () => (await hubs()).use,
  }),
  operation({
    name: 'hub show',
    summary: "Show the hub's contract: settings, profiles and who may decide",
    access: 'operator',
    readOnly: true,
    input: {},
    load: async () => (await hubs()).show,
  }),
  operation({
    name: 'hub amend',
    summary: "Change the hub's contract",
    access: 'operator',
    local: true,
    input: {
      reason: { type: 'text', required: true, summary: 'Why' },
      set: { type: 'repeated', summary: 'A setting for your own tools, as <key>=<value>; ringi acts on none' },
      authority: { type: 'string', summary: 'A JSON file that says who may decide proposals' },
      attach: { type: 'repeated', summary: 'A profile, as <file>:profiles/<name>.json' },
    },
    load: async () => (await hubs()).amend,
  }),
];
