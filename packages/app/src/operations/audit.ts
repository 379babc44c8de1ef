import { type Operation, operation } from './operation.ts';

const audit = () => import('../handlers/audit.ts');

export const AUDIT_OPERATIONS: Operation[] = [
  operation({
    name: 'head',
    summary: "Show the room's newest slot and chain hash, to compare with other machines",
    access: 'member',
    readOnly: true,
    input: {},
    load: async () => (await audit()).head,
  }),
  operation({
    name: 'verify',
    summary: 'Reread the store, and check every hash, signature and attachment',
    access: 'member',
    readOnly: true,
    input: { head: { type: 'string', summary: "Another machine's chain hash, which must be part of this history" } },
    load: async () => (await audit()).verify,
  }),
  operation({
    name: 'signals',
    summary: "Check the store's public markers against the log",
    access: 'member',
    readOnly: true,
    input: {
      repair: { type: 'boolean', only: 'local', summary: 'Add the markers that are missing' },
      limit: { type: 'integer', short: 'n', summary: 'How many of the newest to list; 200 unless given, 0 for all' },
    },
    paging: { more: 'rest', usual: 200 },
    load: async () => (await audit()).signals,
  }),
  operation({
    name: 'export',
    summary: "Print the room's whole conversation",
    access: 'operator',
    readOnly: true,
    local: true,
    input: { format: { type: 'string', choices: ['jsonl', 'json', 'md'], summary: 'jsonl unless given' } },
    load: async () => (await audit()).exportRoom,
  }),
];
