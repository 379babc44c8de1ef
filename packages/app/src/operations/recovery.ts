import { MESSAGE_ID } from './mail.ts';
import { type Operation, operation } from './operation.ts';
import { ROOM_NAME } from './rooms.ts';

const outbox = () => import('../handlers/outbox.ts');

export const RECOVERY_OPERATIONS: Operation[] = [
  operation({
    name: 'outbox list',
    summary: 'Send what was queued, and list what still waits or was refused',
    access: 'member',
    anyMember: true,
    groupDefault: true,
    input: {},
    load: async () => (await outbox()).list,
  }),
  operation({
    name: 'outbox retry',
    summary: 'Try a refused message again',
    access: 'member',
    anyMember: true,
    input: { message: MESSAGE_ID, to: { type: 'list', summary: 'Other recipients' } },
    load: async () => (await outbox()).retry,
  }),
  operation({
    name: 'outbox get',
    summary: 'Save the attachments of a message that was not sent',
    access: 'member',
    readOnly: true,
    local: true,
    input: { message: MESSAGE_ID, out: { type: 'string', short: 'o', summary: 'The folder; ringi-<id> unless given' } },
    load: async () => (await outbox()).get,
  }),
  operation({
    name: 'outbox discard',
    summary: 'Drop a message that was not sent, with its attachments',
    access: 'member',
    anyMember: true,
    input: { message: MESSAGE_ID },
    load: async () => (await outbox()).discard,
  }),
  operation({
    name: 'repair',
    summary: 'Write back what the store lost; as the root, also chain over a break',
    access: 'member',
    anyMember: true,
    local: true,
    input: {},
    load: async () => (await import('../handlers/repair.ts')).repair,
  }),
  operation({
    name: 'forget',
    summary: "Archive this machine's copy of a room, take the store's history, and list what that orphans",
    access: 'operator',
    anyMember: true,
    local: true,
    input: { room: ROOM_NAME },
    load: async () => (await import('../handlers/forget.ts')).forget,
  }),
];
