import { type Operation, operation } from './operation.ts';

const lenses = () => import('../handlers/lenses.ts');

const ID = { type: 'string', positional: true, required: true, summary: "The lens's id" } as const;

export const LENS_OPERATIONS: Operation[] = [
  operation({
    name: 'lens set',
    summary: 'Publish a board of text, tables, figures and charts, or update it in place',
    access: 'member',
    input: {
      id: ID,
      lens: { type: 'json', positional: true, summary: '{title, blocks}; a refusal shows the form of the blocks' },
      file: {
        type: 'string',
        short: 'F',
        only: 'local',
        summary: 'Read it from JSON, .md or .html; - is JSON on stdin',
      },
      title: { type: 'string', only: 'local', summary: 'The title for a .md or .html file; by default the id' },
      ifVersion: { type: 'integer', summary: 'Write only if it is at this version; 0 if it must be new' },
    },
    load: async () => (await lenses()).set,
  }),
  operation({
    name: 'lens show',
    summary: 'Draw a lens or an exhibit',
    access: 'member',
    readOnly: true,
    input: { id: ID },
    load: async () => (await lenses()).show,
  }),
  operation({
    name: 'lens list',
    summary: "List the room's lenses and exhibits",
    access: 'member',
    readOnly: true,
    groupDefault: true,
    input: {},
    load: async () => (await lenses()).list,
  }),
  operation({
    name: 'lens retire',
    summary: 'Take a lens down',
    access: 'member',
    input: { id: ID },
    load: async () => (await lenses()).retire,
  }),
];
