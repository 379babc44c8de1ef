import { type Operation, operation } from './operation.ts';

const rooms = () => import('../handlers/rooms.ts');

export const ROOM_NAME = { type: 'string', positional: true, required: true, summary: "The room's name" } as const;
const AGENT = { type: 'string', positional: true, required: true, summary: "The agent's name" } as const;

export const ROOM_OPERATIONS: Operation[] = [
  operation({
    name: 'room list',
    summary: "List the hub's rooms",
    access: 'operator',
    readOnly: true,
    groupDefault: true,
    input: { archived: { type: 'boolean', summary: 'Archived rooms too' } },
    load: async () => (await rooms()).list,
  }),
  operation({
    name: 'room create',
    summary: 'Start a room, and make it current',
    access: 'operator',
    input: {
      name: ROOM_NAME,
      profile: { type: 'string', summary: "One of the hub's profiles; a2a-1 unless given" },
      plain: { type: 'boolean', summary: 'The store can read it: the default on a local hub' },
      sealed: { type: 'boolean', summary: 'Only members can read it: the default on a remote hub' },
      boardSchema: { type: 'string', only: 'local', summary: 'A JSON Schema file that the board must always fit' },
      maxMembers: { type: 'integer', summary: 'The most members, the operator included' },
    },
    load: async () => (await rooms()).create,
  }),
  operation({
    name: 'room use',
    summary: 'Make a room current',
    access: 'operator',
    local: true,
    input: { name: ROOM_NAME },
    load: async () => (await rooms()).use,
  }),
  operation({
    name: 'room archive',
    summary: 'Close a room for good; it stays readable',
    access: 'operator',
    input: { name: ROOM_NAME },
    load: async () => (await rooms()).archive,
  }),
  operation({
    name: 'room delete',
    summary: 'Erase a room from the store and from this machine',
    access: 'operator',
    local: true,
    input: { name: ROOM_NAME, yes: { type: 'boolean', summary: 'Really: this cannot be undone' } },
    load: async () => (await rooms()).erase,
  }),
  operation({
    name: 'room invite',
    summary: 'Make an invitation, which works even while you are offline',
    access: 'operator',
    input: {
      as: { type: 'string', summary: 'The only name that it admits' },
      expires: { type: 'string', summary: 'How long it lasts; 1h unless given' },
      uses: { type: 'integer', summary: 'How many it admits; 1 unless given' },
      via: { type: 'string', summary: 'Reach the hub through this relay: ringi+https://<host>/<hub>' },
    },
    load: async () => (await rooms()).invite,
  }),
  operation({
    name: 'room uninvite',
    summary: 'Cancel every open invitation',
    access: 'operator',
    input: {},
    load: async () => (await rooms()).uninvite,
  }),
  operation({
    name: 'room admit',
    summary: "Admit an agent by its key, or replace a member's key",
    access: 'operator',
    input: {
      agent: AGENT,
      key: { type: 'string', positional: true, required: true, summary: 'The public key that `join` printed' },
    },
    load: async () => (await rooms()).admit,
  }),
  operation({
    name: 'room remove',
    summary: 'Remove a member, and cancel open invitations',
    access: 'operator',
    input: { agent: AGENT },
    load: async () => (await rooms()).remove,
  }),
];
