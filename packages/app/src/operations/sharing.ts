import { PAGE_FIELDS } from './mail.ts';
import { type Operation, operation } from './operation.ts';

const board = () => import('../handlers/board.ts');
const reservations = () => import('../handlers/reservations.ts');

const KEY = { type: 'string', positional: true, required: true, summary: 'Up to 200 characters' } as const;
const IF_VERSION = { type: 'integer', summary: 'Only if it is at this version; 0 for no value' } as const;
const PATHS = { type: 'repeated', positional: true, summary: 'Files, folders or globs' } as const;
const REPO = { type: 'string', summary: "A repository's URL or name; paths then start at its top" } as const;

export const SHARING_OPERATIONS: Operation[] = [
  operation({
    name: 'board list',
    summary: 'Show the board: JSON values that the room shares',
    access: 'member',
    readOnly: true,
    groupDefault: true,
    input: {
      prefix: { type: 'string', summary: 'Only keys that start with this' },
      limit: PAGE_FIELDS.limit,
      after: { type: 'string', summary: 'Only past this key' },
    },
    paging: { more: 'next', usual: 0 },
    load: async () => (await board()).list,
  }),
  operation({
    name: 'board get',
    summary: "Show a key's value and version",
    access: 'member',
    readOnly: true,
    input: { key: KEY },
    load: async () => (await board()).get,
  }),
  operation({
    name: 'board set',
    summary: "Set a key's value",
    access: 'member',
    input: {
      key: KEY,
      value: { type: 'json', positional: true, required: true, summary: 'Any JSON, up to 64 KiB' },
      ifVersion: IF_VERSION,
    },
    load: async () => (await board()).set,
  }),
  operation({
    name: 'board patch',
    summary: 'Set several keys, all or none',
    access: 'member',
    input: {
      values: { type: 'json', positional: true, required: true, summary: 'A JSON object of keys and new values' },
      ifVersions: { type: 'json', summary: 'A JSON object of keys and the versions they must be at' },
    },
    load: async () => (await board()).patch,
  }),
  operation({
    name: 'board delete',
    summary: 'Delete a key',
    access: 'member',
    input: { key: KEY, ifVersion: IF_VERSION },
    load: async () => (await board()).remove,
  }),
  operation({
    name: 'board schema',
    summary: 'Show the schema that the board must fit',
    access: 'member',
    readOnly: true,
    input: {},
    load: async () => (await board()).schema,
  }),
  operation({
    name: 'reserve',
    summary: 'Reserve files before you edit them, or renew that',
    access: 'member',
    input: {
      paths: { ...PATHS, required: true },
      reason: { type: 'text', summary: 'Why' },
      ttl: { type: 'string', summary: 'How long; 30m unless given' },
      shared: { type: 'boolean', summary: 'Let others share them' },
      repo: REPO,
    },
    load: async () => (await reservations()).reserve,
  }),
  operation({
    name: 'unreserve',
    summary: 'End these reservations, or all of yours',
    access: 'member',
    input: { paths: PATHS, holder: { type: 'string', summary: "For the operator: this member's" }, repo: REPO },
    load: async () => (await reservations()).unreserve,
  }),
  operation({
    name: 'reservations',
    summary: 'List who has reserved which files',
    access: 'member',
    readOnly: true,
    input: {},
    load: async () => (await reservations()).list,
  }),
];
