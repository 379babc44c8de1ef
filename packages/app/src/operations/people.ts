import { type Operation, operation } from './operation.ts';

const people = () => import('../handlers/people.ts');

export const PEOPLE_OPERATIONS: Operation[] = [
  operation({
    name: 'where',
    summary: 'Show where things stand: members, open work and the latest mail',
    access: 'operator',
    readOnly: true,
    input: { follow: { type: 'boolean', only: 'local', summary: 'Show it again at every change' } },
    load: async () => (await import('../handlers/where.ts')).where,
  }),
  operation({
    name: 'members',
    summary: 'List who is in the room',
    access: 'member',
    readOnly: true,
    input: {},
    load: async () => (await people()).members,
  }),
  operation({
    name: 'whoami',
    summary: 'Show your seat',
    access: 'member',
    readOnly: true,
    input: {},
    load: async () => (await people()).whoami,
  }),
  operation({
    name: 'status',
    summary: 'Tell the room whether you are busy, and with what',
    access: 'member',
    input: {
      state: { type: 'string', positional: true, required: true, choices: ['free', 'busy'], summary: 'free or busy' },
      text: { type: 'text', summary: 'What you are doing' },
    },
    load: async () => (await people()).status,
  }),
  operation({
    name: 'card',
    summary: 'Tell the room what you are good at',
    access: 'member',
    input: { about: { type: 'text', required: true, summary: 'A few words about yourself' } },
    load: async () => (await people()).card,
  }),
];
