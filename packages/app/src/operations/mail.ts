import { type Fields, type Operation, operation } from './operation.ts';

const sending = () => import('../handlers/sending.ts');
const reading = () => import('../handlers/reading.ts');
const files = () => import('../handlers/files.ts');

export const MESSAGE_ID = {
  type: 'string',
  positional: true,
  required: true,
  summary: 'A message id, or its first 4 or more characters',
} as const;
export const LIMIT = { type: 'integer', short: 'n', summary: 'How many; 20 unless given, 0 for all' } as const;
export const PAGE_FIELDS = {
  limit: { type: 'integer', short: 'n', summary: 'Only the first so many' },
  after: { type: 'integer', summary: 'Only past this position' },
} as const;

/** The text and files of anything that is shown as a message. */
export const CONTENT_FIELDS = {
  subject: { type: 'text', summary: 'One line' },
  body: { type: 'body', summary: 'The rest of the text' },
  attach: { type: 'repeated', only: 'local', summary: 'A file or folder, as <src>[:<dest>]' },
  files: { type: 'json', only: 'remote', summary: 'Attachments, as [{path, text}] or [{path, base64}]' },
} as const satisfies Fields;

export const DRAFT_FIELDS = {
  ...CONTENT_FIELDS,
  to: { type: 'list', summary: 'Recipients, or all; by default the assignees, the answered author, or all' },
  task: { type: 'boolean', summary: 'Open a piece of work' },
  claimable: { type: 'boolean', summary: 'Open work that any member may claim' },
  after: { type: 'list', summary: 'Open work that waits for these tasks' },
  diff: {
    type: 'string',
    optionalValue: true,
    only: 'local',
    summary: "Attach the working tree's change since HEAD, or since this commit",
  },
  assign: { type: 'list', summary: 'Who is to do the work' },
  roles: { type: 'list', summary: 'Labels, as <id>=<label>' },
  state: { type: 'string', summary: 'Move the work to this state' },
  grant: { type: 'string', summary: 'The grant that pays for the work' },
  key: { type: 'string', summary: 'Makes a repeat of this call harmless' },
  private: { type: 'boolean', summary: 'Only the recipients can read it' },
  intent: { type: 'string', summary: 'One word for programs to route on' },
  data: { type: 'json', summary: 'JSON for programs to read' },
} as const satisfies Fields;

export const MAIL_OPERATIONS: Operation[] = [
  operation({
    name: 'send',
    summary: 'Send a message, or open a task',
    access: 'member',
    input: {
      ...DRAFT_FIELDS,
      re: { type: 'string', summary: 'The message that this answers' },
      jsonl: { type: 'string', only: 'local', summary: 'Send a file of messages, one JSON object a line; - for stdin' },
      dryRun: { type: 'boolean', only: 'local', summary: 'With --jsonl: check the file, and send nothing' },
    },
    load: async () => (await sending()).sendOneOrMany,
  }),
  operation({
    name: 'reply',
    summary: 'Answer a message, and maybe move its work',
    access: 'member',
    input: {
      message: MESSAGE_ID,
      ...DRAFT_FIELDS,
      all: { type: 'boolean', summary: 'To everyone that it was from or to' },
    },
    load: async () => (await sending()).reply,
  }),
  operation({
    name: 'inbox',
    summary: 'Show new mail',
    access: 'member',
    input: {
      limit: LIMIT,
      peek: { type: 'boolean', summary: 'Leave it unread' },
      all: { type: 'boolean', summary: 'The newest mail, shown before or not' },
    },
    paging: { more: 'rest' },
    load: async () => (await reading()).inbox,
  }),
  operation({
    name: 'wait',
    summary: 'Wait for new mail, then show it',
    access: 'member',
    waits: true,
    input: {
      max: { type: 'string', summary: 'Give up after this many seconds; 60 unless given' },
      limit: LIMIT,
      peek: { type: 'boolean', summary: 'Leave it unread' },
    },
    paging: { more: 'rest' },
    load: async () => (await reading()).wait,
  }),
  operation({
    name: 'log',
    summary: "Show the room's conversation",
    access: 'member',
    readOnly: true,
    input: {
      limit: LIMIT,
      agent: { type: 'string', summary: 'Only from this member' },
      all: { type: 'boolean', summary: 'Also marks, receipts and refused records' },
      before: { type: 'integer', summary: 'Only before this position' },
      after: { type: 'integer', summary: 'The first ones past this position' },
    },
    paging: { whole: ['messages', 'events'] },
    load: async () => (await reading()).log,
  }),
  operation({
    name: 'read',
    summary: 'Show one message in full, with its replies and readers',
    access: 'member',
    readOnly: true,
    input: { message: MESSAGE_ID },
    load: async () => (await reading()).read,
  }),
  operation({
    name: 'thread',
    summary: 'Show the conversation that a message is part of',
    access: 'member',
    readOnly: true,
    input: { message: MESSAGE_ID, ...PAGE_FIELDS },
    paging: { more: 'next', usual: 0 },
    load: async () => (await reading()).thread,
  }),
  operation({
    name: 'search',
    summary: 'Find messages that hold every word, newest first',
    access: 'member',
    readOnly: true,
    input: {
      words: { type: 'repeated', positional: true, required: true, summary: 'Words, or how they start' },
      limit: LIMIT,
    },
    paging: { whole: ['messages'] },
    load: async () => (await import('../handlers/search.ts')).search,
  }),
  operation({
    name: 'cat',
    summary: "Print an attachment, or a message's text",
    access: 'member',
    readOnly: true,
    input: {
      message: MESSAGE_ID,
      path: { type: 'string', positional: true, summary: "Which attachment; without it, the message's text" },
    },
    load: async () => (await files()).cat,
  }),
  operation({
    name: 'get',
    summary: "Save a message's attachments",
    access: 'member',
    readOnly: true,
    local: true,
    input: {
      message: MESSAGE_ID,
      out: { type: 'string', short: 'o', summary: 'The folder; ringi-<id> unless given' },
      force: { type: 'boolean', summary: 'Replace files that differ' },
    },
    load: async () => (await files()).get,
  }),
];
