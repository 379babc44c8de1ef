import { CONTENT_FIELDS, LIMIT, PAGE_FIELDS } from './mail.ts';
import { type Operation, operation } from './operation.ts';

const decisions = () => import('../handlers/decisions.ts');
const runs = () => import('../handlers/runs.ts');

export const REASONING_FIELDS = {
  ...CONTENT_FIELDS,
  key: { type: 'string', summary: 'Makes a repeat of this call harmless' },
} as const;

const BUDGET = {
  type: 'string',
  items: true,
  summary: 'Totals runs, tokens, usd; limits run-seconds, run-tokens, run-usd, concurrency. As runs=5,usd=10',
} as const;

const PROPOSAL = { type: 'string', positional: true, required: true, summary: "The proposal's id" } as const;

export const DECISION_OPERATIONS: Operation[] = [
  operation({
    name: 'propose',
    summary: 'Ask for a decision, and maybe a budget',
    access: 'member',
    input: {
      ...REASONING_FIELDS,
      decider: { type: 'string', required: true, summary: 'The one member who decides' },
      reviewers: { type: 'list', summary: 'Who is asked to stamp it' },
      due: { type: 'string', summary: 'How long the reviewers have, such as 2h' },
      supersedes: { type: 'string', summary: 'The revision that this replaces' },
      budget: BUDGET,
    },
    load: async () => (await decisions()).propose,
  }),
  operation({
    name: 'stamp',
    summary: 'Give your view of a proposal, as one of its reviewers',
    access: 'member',
    input: {
      proposal: PROPOSAL,
      verdict: {
        type: 'string',
        positional: true,
        required: true,
        choices: ['approve', 'object', 'abstain'],
        summary: 'Your view',
      },
      ...REASONING_FIELDS,
    },
    load: async () => (await decisions()).stamp,
  }),
  operation({
    name: 'decide',
    summary: "Approve or reject a proposal, or revoke an approval. An approval's id is its grant",
    access: 'member',
    input: {
      proposal: { ...PROPOSAL, summary: "The proposal's id, or its grant's" },
      verdict: {
        type: 'string',
        positional: true,
        required: true,
        choices: ['approved', 'rejected', 'revoked'],
        summary: 'The decision',
      },
      ...REASONING_FIELDS,
    },
    load: async () => (await decisions()).decide,
  }),
  operation({
    name: 'proposals',
    summary: 'List the proposals that await a decision',
    access: 'member',
    readOnly: true,
    input: { all: { type: 'boolean', summary: 'Also those that are decided or superseded' }, ...PAGE_FIELDS },
    paging: { more: 'next', usual: 0 },
    load: async () => (await decisions()).proposals,
  }),
  operation({
    name: 'grant create',
    summary: 'Propose and approve a budget in one step',
    access: 'operator',
    input: { ...REASONING_FIELDS, budget: { ...BUDGET, required: true } },
    load: async () => (await decisions()).createGrant,
  }),
  operation({
    name: 'grant attach',
    summary: 'Give a grant to all your open tasks that have none, or a spent one',
    access: 'operator',
    input: {
      grant: { type: 'string', positional: true, required: true, summary: "The grant's id" },
      all: { type: 'boolean', summary: 'Also to those whose grant can still pay, or is revoked' },
      tasks: { type: 'list', summary: 'To these tasks instead' },
    },
    load: async () => (await import('../handlers/funding.ts')).attachGrant,
  }),
  operation({
    name: 'grants',
    summary: 'List the grants, and what each has paid for',
    access: 'member',
    readOnly: true,
    input: PAGE_FIELDS,
    paging: { more: 'next', usual: 0 },
    load: async () => (await decisions()).grants,
  }),
  operation({
    name: 'runs',
    summary: 'List the latest runs, or show one with the end of its output',
    access: 'member',
    readOnly: true,
    input: {
      id: { type: 'string', positional: true, summary: "A run's id" },
      task: { type: 'string', summary: 'Only the runs of this task' },
      limit: LIMIT,
    },
    paging: { whole: ['runs'] },
    load: async () => (await runs()).runs,
  }),
  operation({
    name: 'halt',
    summary: 'End every run in the room and refuse new ones',
    access: 'operator',
    input: { lift: { type: 'boolean', summary: 'Allow runs again' }, reason: { type: 'text', summary: 'Why' } },
    load: async () => (await runs()).halt,
  }),
  operation({
    name: 'ping',
    summary: 'Find out whether anyone listens at a seat now. It starts no run',
    access: 'member',
    waits: true,
    input: {
      agent: { type: 'string', positional: true, required: true, summary: 'The member' },
      note: { type: 'text', summary: "A note for the watcher's log" },
      max: { type: 'string', summary: 'Give up after this many seconds; 5 unless given, or 30 on a remote hub' },
    },
    load: async () => (await import('../handlers/listening.ts')).ping,
  }),
  operation({
    name: 'room rebase-contract',
    summary: "Bring the hub's authority table into a room",
    access: 'operator',
    input: { name: { type: 'string', positional: true, required: true, summary: 'The room' } },
    load: async () => (await decisions()).rebaseContract,
  }),
];
