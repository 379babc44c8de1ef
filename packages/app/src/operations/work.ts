import { type Operation, operation } from './operation.ts';

const work = () => import('../handlers/work.ts');

const TASK_ID = {
  type: 'string',
  positional: true,
  required: true,
  summary: 'A task id, or its first 4 or more characters',
} as const;

export const WORK_OPERATIONS: Operation[] = [
  operation({
    name: 'tasks',
    summary: 'List open work, and what blocks it',
    access: 'member',
    readOnly: true,
    input: {
      all: { type: 'boolean', summary: 'Finished work too' },
      ready: { type: 'boolean', summary: 'Only work that can be claimed now' },
      limit: { type: 'integer', short: 'n', summary: 'How many; 100 unless given, 0 for all' },
      after: { type: 'integer', summary: 'The ones past this position' },
    },
    paging: { more: 'next' },
    load: async () => (await work()).tasks,
  }),
  operation({
    name: 'claim',
    summary: 'Become the one assignee of claimable work',
    access: 'member',
    input: {
      task: { ...TASK_ID, required: false },
      next: { type: 'boolean', summary: 'The oldest ready task' },
    },
    load: async () => (await work()).claim,
  }),
  operation({
    name: 'release',
    summary: 'Offer claimed or parked work again',
    access: 'member',
    input: {
      task: TASK_ID,
      reason: { type: 'text', summary: 'Why' },
      force: { type: 'boolean', summary: 'Take it from whoever is working on it' },
    },
    load: async () => (await work()).release,
  }),
  operation({
    name: 'retry',
    summary: 'Open failed work again; its dependants wait for the new task',
    access: 'member',
    input: {
      task: TASK_ID,
      note: { type: 'text', summary: 'Added to its text' },
      grant: { type: 'string', summary: 'Another grant than the one it had' },
    },
    load: async () => (await work()).retry,
  }),
  operation({
    name: 'take',
    summary: 'Mark a task as taken, for others to see',
    access: 'member',
    input: { task: TASK_ID },
    load: async () => (await work()).take,
  }),
  operation({
    name: 'apply',
    summary: "Apply a task's patch, after those of the work it waited for",
    access: 'member',
    readOnly: true,
    local: true,
    input: {
      task: { ...TASK_ID, required: false, summary: 'A task, or any message with a patch' },
      done: { type: 'boolean', summary: 'The patches of all work that is done' },
      branch: { type: 'string', summary: 'Commit them to this branch, and leave the working tree alone' },
      check: { type: 'boolean', summary: 'Only say whether they apply' },
    },
    load: async () => (await import('../handlers/apply.ts')).apply,
  }),
  operation({
    name: 'brief',
    summary: 'Sum up what needs you, what failed, what is done and what it cost',
    access: 'operator',
    readOnly: true,
    input: {
      since: { type: 'string', summary: 'How far back; 12h unless given' },
      allRooms: { type: 'boolean', summary: 'Every open room of the hub' },
    },
    load: async () => (await import('../handlers/brief.ts')).brief,
  }),
  operation({
    name: 'profile',
    summary: "Show the room's states, and who may move work between them",
    access: 'member',
    readOnly: true,
    input: {},
    load: async () => (await work()).profile,
  }),
];
