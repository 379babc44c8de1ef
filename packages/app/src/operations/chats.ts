import { type Operation, operation } from './operation.ts';

const chats = () => import('../handlers/chats.ts');

export const CHAT_OPERATIONS: Operation[] = [
  operation({
    name: 'join',
    summary: 'Seat this chat in a room, when the operator says so',
    access: 'chat',
    input: {
      hub: {
        type: 'string',
        positional: true,
        required: true,
        summary: 'A hub; or an invitation, or a file that holds one',
      },
      room: { type: 'string', positional: true, summary: 'The room, unless an invitation names it' },
      as: { type: 'string', summary: 'Your name in the room' },
      url: {
        type: 'string',
        only: 'local',
        summary: "How this machine reaches an invitation's hub, if not as it says",
      },
      mind: { type: 'string', summary: "Take on this Mind's role, voice and memory, and by default its name" },
      scope: { type: 'string', summary: 'What the operator told you to do and not to do' },
    },
    load: async () => (await import('../handlers/joining.ts')).join,
  }),
  operation({
    name: 'continue',
    summary: 'Take part again, or take over a free seat',
    access: 'chat',
    input: { seat: { type: 'string', positional: true, summary: '[<hub>:]<room>/<agent>' } },
    load: async () => (await chats()).resume,
  }),
  operation({
    name: 'stop',
    summary: 'Keep the seat, but react to nothing',
    access: 'chat',
    input: {},
    load: async () => (await chats()).stop,
  }),
  operation({
    name: 'leave',
    summary: 'Leave the room and give up the seat',
    access: 'chat',
    input: {},
    load: async () => (await chats()).leave,
  }),
  operation({
    name: 'sessions list',
    summary: 'List the chats and watchers on this machine',
    access: 'operator',
    readOnly: true,
    local: true,
    groupDefault: true,
    input: {},
    load: async () => (await chats()).sessions,
  }),
  operation({
    name: 'sessions forget',
    summary: "Free a chat's seat; its agent stays a member",
    access: 'operator',
    local: true,
    input: { handle: { type: 'string', positional: true, required: true, summary: "The session's handle" } },
    load: async () => (await chats()).forgetSession,
  }),
];
