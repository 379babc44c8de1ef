import { type Context, type Fields, fundableWork, type Input, type Operation, operation } from '@ringi/app';
import type { Room } from '@ringi/core';
import { audit, board, members } from './facts.ts';
import { needs } from './needs.ts';
import { overview } from './overview.ts';
import { rooms } from './rooms.ts';
import { payers, spend } from './spend.ts';
import { feed, search, thread } from './threads.ts';
import { graph, work } from './work.ts';

const POSITION = { type: 'integer', summary: 'A position in the room' } as const;
const PAGE = { before: POSITION, after: POSITION } as const;
const WORDS = { type: 'string', summary: 'What to look for' } as const;

/** What the panel draws. Each is a bounded page, read from one consistent state of the room. */
const VIEWS = {
  overview: view({}, overview),
  needs: view({}, needs),
  fundable: view({}, (room) => ({ tasks: fundableWork(room) })),
  payers: view({}, payers),
  feed: view(PAGE, feed),
  thread: view({ message: { type: 'string', required: true, summary: 'Any of its messages' }, ...PAGE }, thread),
  work: view({ limit: { type: 'integer', summary: 'Tasks in a column' } }, work),
  graph: view({}, graph),
  spend: view({ page: { type: 'integer', summary: 'Counted from 0' } }, spend),
  members: view({}, members),
  board: view({ words: WORDS, page: { type: 'integer', summary: 'Counted from 0' } }, board),
  audit: view({}, audit),
};

export type PanelViews = typeof VIEWS;

function view<const F extends Fields, R extends object>(
  input: F,
  read: (room: Room, input: Input<F>, context: Context) => R,
) {
  return { input, read };
}

const viewOperations = Object.entries(VIEWS).map(
  ([name, { input, read }]): Operation => ({
    name: `panel ${name}`,
    summary: `The panel's ${name} view`,
    access: 'operator',
    readOnly: true,
    input,
    load: async () => async (context, given) => {
      const room = await context.room();
      return room.view(() => read(room, given, context));
    },
  }),
);

/** Offered under the panel's own path alone. */
export const PANEL_OPERATIONS: Operation[] = [
  ...viewOperations,
  operation({
    name: 'panel search',
    summary: 'The newest messages that hold every word',
    access: 'operator',
    readOnly: true,
    input: { words: { ...WORDS, required: true } },
    load:
      async () =>
      async (context, { words }) =>
        search(await context.room(), words),
  }),
  operation({
    name: 'panel rooms',
    summary: 'Every room of every hub on this machine',
    access: 'operator',
    readOnly: true,
    input: {},
    load: async () => rooms,
  }),
  operation({
    name: 'panel seen',
    summary: "Mark the operator's mail as read, through one message",
    access: 'operator',
    input: { message: { type: 'string', required: true, summary: 'The last one that was shown' } },
    load:
      async () =>
      async (context, { message }) => {
        const room = await context.room();
        await room.inbox.markShown([room.messages.get(message)]);
        return {};
      },
  }),
];
