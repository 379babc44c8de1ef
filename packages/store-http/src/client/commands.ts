import { basename } from 'node:path';
import { type Draft, frameMessages, type Message, RingiError } from '@ringi/core';
import { INVITATION_PREFIX, splitSubject } from '@ringi/core/internals';
import { type Client, connect, createRoom, join } from '../sdk/index.ts';
import { count, type Flags, parseValue, readBytes, readText, usage } from './arguments.ts';
import type { SeatFile } from './seat-file.ts';

export interface Call {
  words: string[];
  flags: Flags;
  /** Resolves once the output is written. Without `text`, the JSON is shown either way. */
  print(json: unknown, text?: string | Uint8Array): Promise<void>;
}

export interface Command {
  /** Its arguments, as help shows them. Each leading `<word>` is required. */
  form: string;
  summary: string;
  enter?(call: Call, file: SeatFile): Promise<Client>;
  run(client: Client, call: Call): Promise<void>;
}

export const returnTo = (_call: Call, file: SeatFile): Promise<Client> => connect(file.seat());

const printMessages = ({ print }: Call, messages: Message[]): Promise<void> =>
  print({ messages }, frameMessages(messages, { command: 'node ringi.js' }) || 'No messages.');

const printSeat = ({ room }: Client, { print }: Call): Promise<void> =>
  print({ agent: room.me, room: room.name }, `You are ${room.me} in ${room.name}.`);

function draftOf({ message = [], file, attach = [], to, re, task, state, key, ...flags }: Flags): Draft {
  const [first = '', ...rest] = [...message, ...(file === undefined ? [] : [readText(file)])];
  const [subject, body] = message.length === 0 ? splitSubject(first) : [first, rest.join('\n\n')];
  return {
    subject,
    body,
    to: to?.flatMap((ids) => ids.split(',')).filter((id) => id.trim()),
    files: attach.map((path) => ({ path: basename(path), bytes: readBytes(path) })),
    private: flags.private,
    ...{ re, task, state, key },
  };
}

async function board(
  { board }: Client,
  { words: [verb = 'get', key, value, extra], flags, print }: Call,
): Promise<void> {
  const ifVersion = count(flags, 'if-version');
  if (verb === 'get' && value === undefined)
    return print(key === undefined ? { entries: board.list() } : board.get(key));
  if (verb === 'delete' && key !== undefined && value === undefined)
    return print(await board.delete(key, { ifVersion }));
  if (verb === 'set' && key !== undefined && value !== undefined && extra === undefined)
    return print(await board.set(key, parseValue(value), { ifVersion }));
  throw usage('board takes: get [<key>], set <key> <json> or delete <key>.');
}

export const COMMANDS: Record<string, Command> = {
  create: {
    form: '<relay url> <room> [--plain]',
    summary: 'Create a room, and be its operator',
    enter: ({ words: [url = '', name = ''], flags }, file) =>
      createRoom({ url, name, secret: file.secretForNewSeat(), sealed: !flags.plain }),
    run: printSeat,
  },
  invite: {
    form: '[--as <agent>] [--uses n] [--minutes n]',
    summary: 'Make an invitation; it is a secret',
    async run(client, { flags, print }) {
      const lifetime = (count(flags, 'minutes') ?? 60) * 60_000;
      const invitation = await client.invite({ agent: flags.as, uses: count(flags, 'uses'), lifetime });
      await print({ invitation }, invitation);
    },
  },
  join: {
    form: '<invitation or file> [--as <agent>] [--url <relay url>]',
    summary: 'Take a seat',
    enter: ({ words: [typed = ''], flags: { as, url } }, file) =>
      join(typed.includes(INVITATION_PREFIX) ? typed : readText(typed), { as, url, secret: file.secretForNewSeat() }),
    run: printSeat,
  },
  send: {
    form: '-m <text>… [-F <file|->] [--to <ids>] [--re <msg>] [--task] [--state <s>] [--attach <file>]… [--private] [--key <text>]',
    summary: 'Send a message; the first -m is its subject',
    async run(client, { flags, print }) {
      const id = await client.send(draftOf(flags));
      await print({ id, queued: false }, `Sent ${id.slice(0, 8)}.`);
    },
  },
  read: {
    form: '[--peek] [--limit n]',
    summary: 'Show new mail',
    async run(client, call) {
      const messages = await client.read({ limit: count(call.flags, 'limit') });
      await printMessages(call, messages);
      if (!call.flags.peek) await client.markRead(messages);
    },
  },
  watch: {
    form: '[--max <seconds>]',
    summary: 'Show mail as it comes; with --max, end at the first mail or after that time',
    async run(client, call) {
      const seconds = count(call.flags, 'max');
      for await (const messages of client.watch(
        seconds === undefined ? {} : { stop: AbortSignal.timeout(seconds * 1000 + 1) },
      )) {
        await printMessages(call, messages);
        if (seconds !== undefined) return client.markRead(messages);
      }
      throw new RingiError('timeout', `No mail came in ${seconds} seconds.`, { kind: 'timeout', hint: 'Watch again.' });
    },
  },
  log: {
    form: '[--limit n]',
    summary: "Show the room's conversation",
    run: ({ room }, call) => printMessages(call, room.messages.list({ limit: count(call.flags, 'limit') })),
  },
  get: {
    form: '<msg> [<path>]',
    summary: 'Print an attachment; the path is needed when there are several',
    async run({ room: { messages } }, { words: [id = '', typed], print }) {
      const { files } = messages.get(id);
      const path = typed ?? (files.length === 1 ? files[0]?.path : undefined) ?? '';
      const bytes = Buffer.from(await messages.file(id, path));
      await print({ path, base64: bytes.toString('base64') }, bytes);
    },
  },
  board: {
    form: '[get [<key>] | set <key> <json> | delete <key>] [--if-version n]',
    summary: 'Read or write shared values',
    run: board,
  },
  tasks: { form: '', summary: 'List open work', run: ({ room }, { print }) => print({ tasks: room.tasks.list() }) },
  members: {
    form: '',
    summary: 'List the members',
    run: ({ room }, { print }) => print({ members: room.members.list() }),
  },
  remove: {
    form: '<agent>',
    summary: "Remove a member, and change the room's key",
    async run(client, { words: [agent = ''], print }) {
      await client.remove(agent);
      await print({ removed: agent }, 'Removed.');
    },
  },
  leave: {
    form: '',
    summary: 'Give up the seat',
    async run({ room }, { print }) {
      await room.members.leave();
      await print({ left: room.name }, `You have left ${room.name}.`);
    },
  },
};
