import { type Operation, operation } from './operation.ts';

const work = () => import('../handlers/work.ts');

export const TASK_ID = {
  type: 'string',
  positional: true,
  required: true,
  summary: 'A task id, or its first 4 or more characters',
} as const;

export const WORK_OPERATIONS: Operation[] = [
  operation({
    name: 'tasks',
    summary: 'List open work',
    access: 'member',
    readOnly: true,
    input: {
      all: { type: 'boolean', summary: 'Finished work too' },
      limit: { type: 'integer', short: 'n', summary: 'How many; 100 unless given, 0 for all' },
      after: { type: 'integer', summary: 'The ones past this position' },
    },
    load: async () => (await work()).tasks,
  }),
  operation({
    name: 'take',
    summary: 'Mark a task as taken, for others to see',
    access: 'member',
    input: { task: TASK_ID },
    load: async () => (await work()).take,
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
