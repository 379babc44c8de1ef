import { type Fields, type Operation, operation } from '@ringi/app';

export type { Conclusion, Conversation, TurnSummary } from './conversation.ts';
export type { Listed, Standing } from './handlers/following.ts';
export type { Held, Progress } from './handlers/holding.ts';
export type { MindResult, MindsResult } from './handlers/minds.ts';
export type { DryRun } from './handlers/starting.ts';
export type { WrittenBrief } from './handlers/written-brief.ts';
export type { Participant } from './plan.ts';

const minds = () => import('./handlers/minds.ts');
const starting = () => import('./handlers/starting.ts');
const following = () => import('./handlers/following.ts');

const MIND = { type: 'string', positional: true, required: true, summary: "The Mind's name" } as const;
const ROOM = { type: 'string', positional: true, summary: "The conversation's room; by default the newest" } as const;

export const RUNNING_FIELDS = {
  detach: { type: 'boolean', only: 'local', summary: 'Run it in the background' },
  follow: { type: 'boolean', only: 'local', summary: 'With --json, print a line for each turn too' },
} as const satisfies Fields;

export const CONVENE_FIELDS = {
  subject: { type: 'text', required: true, summary: 'The question, in one line' },
  body: { type: 'body', summary: 'The rest of the question' },
  with: { type: 'list', required: true, summary: 'The speakers: Minds, or claude, codex, cursor, gemini, opencode' },
  strategy: {
    type: 'string',
    summary: 'sequential (the default), concurrent, group-chat, open-floor, review or magentic',
  },
  moderator: { type: 'string', summary: 'Moderates a group-chat, manages magentic, and writes the synthesis' },
  turns: { type: 'integer', summary: 'Paid turns in all: 8 unless given, 50 at most' },
  budget: { type: 'string', items: true, summary: 'Totals, such as tokens=500000,usd=5,run-seconds=300' },
  criterion: { type: 'repeated', summary: 'An acceptance criterion for the synthesis to check' },
  noReflect: { type: 'boolean', summary: "Leave the Minds' memories as they are, and keep no turns for that" },
  name: { type: 'string', summary: 'A name for its room' },
  yes: { type: 'boolean', summary: 'Start it. Without this it is a dry run, which shows the plan' },
  confirm: { type: 'string', only: 'remote', summary: 'With yes: the "confirm" that the dry run gave' },
  ...RUNNING_FIELDS,
} as const satisfies Fields;

/** `bin` is the script of the ringi command, which drives the conversations that run in the background. */
export const conversationOperations = (bin: string): Operation[] => [
  operation({
    name: 'convene',
    summary: 'Have agents debate, review or plan in a fresh room, under one budget. A dry run unless confirmed',
    access: 'operator',
    startsAgents: true,
    waits: true,
    input: CONVENE_FIELDS,
    load: async () => (await starting()).start.bind(undefined, bin),
  }),
  operation({
    name: 'convene resume',
    summary: 'Carry on a conversation whose driver has stopped',
    access: 'operator',
    startsAgents: true,
    waits: true,
    input: {
      room: ROOM,
      budget: { type: 'string', only: 'local', summary: 'More tokens or usd, if they ran out before its conclusion' },
      ...RUNNING_FIELDS,
    },
    load: async () => (await starting()).resume.bind(undefined, bin),
  }),
  operation({
    name: 'convene say',
    summary: 'Interject in a conversation, or name its next speaker',
    access: 'operator',
    input: {
      room: ROOM,
      text: { type: 'text', summary: 'What every later turn is told' },
      next: { type: 'string', summary: 'Give this speaker the floor next' },
    },
    load: async () => (await following()).say,
  }),
  operation({
    name: 'convene show',
    summary: "Show a conversation's turns, cost and conclusion",
    access: 'operator',
    readOnly: true,
    input: {
      room: ROOM,
      after: { type: 'integer', summary: 'Only the turns after this number' },
      limit: { type: 'integer', short: 'n', summary: 'At most this many turns' },
    },
    load: async () => (await following()).show,
  }),
  operation({
    name: 'convene list',
    summary: "List the hub's conversations",
    access: 'operator',
    readOnly: true,
    input: {},
    load: async () => (await following()).list,
  }),
  operation({
    name: 'mind create',
    summary: 'Make a persistent agent with a role, a voice and a memory',
    access: 'operator',
    local: true,
    waits: true,
    input: {
      name: MIND,
      args: { type: 'repeated', positional: true, summary: "After --: the host's own options, such as its model" },
      agent: { type: 'string', summary: 'Run on this host: claude, codex, cursor, gemini or opencode' },
      exec: { type: 'string', summary: 'Run this shell command: the prompt is its stdin, its stdout is the turn' },
      role: { type: 'string', summary: 'What it is there for' },
      voice: { type: 'string', summary: 'How it speaks' },
      character: { type: 'string', summary: 'What it values and how it works' },
      fromBrief: { type: 'string', summary: 'Pay one turn to write those three from this file, or from stdin with -' },
      price: { type: 'string', items: true, summary: 'Dollars per million tokens, as in=<usd>,out=<usd>' },
      metered: { type: 'boolean', summary: 'The --exec command reports its dollars' },
    },
    load: async () => (await minds()).create,
  }),
  operation({
    name: 'mind list',
    summary: "List this home's Minds",
    access: 'operator',
    readOnly: true,
    groupDefault: true,
    input: {},
    load: async () => (await minds()).list,
  }),
  operation({
    name: 'mind show',
    summary: "Show a Mind's persona, command and memory",
    access: 'operator',
    readOnly: true,
    local: true,
    input: { name: MIND },
    load: async () => (await minds()).show,
  }),
  operation({
    name: 'mind retire',
    summary: 'Retire a Mind and free its name',
    access: 'operator',
    local: true,
    input: { name: MIND },
    load: async () => (await minds()).retire,
  }),
];
