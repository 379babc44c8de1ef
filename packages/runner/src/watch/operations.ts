import { type Fields, type Operation, operation } from '@ringi/app';

export const WATCH_FIELDS = {
  seat: { type: 'string', positional: true, required: true, summary: '[<hub>:]<room>/<agent>' },
  args: { type: 'repeated', positional: true, summary: "After --: more arguments for the preset's program" },
  agent: { type: 'string', summary: 'A preset: claude, codex, cursor, gemini or opencode' },
  exec: { type: 'string', summary: 'A shell command, which gets the mail on stdin' },
  price: { type: 'string', items: true, summary: 'Turns tokens into dollars: in=<usd>,out=<usd> per million' },
  metered: { type: 'boolean', summary: 'The --exec command prints "ringi-usage usd=<n>"' },
  once: { type: 'boolean', summary: 'Run what can run now, then exit' },
  dryRun: { type: 'boolean', summary: 'Show what would run, and change nothing' },
  join: { type: 'boolean', summary: 'Join the room under this name first, if it has not joined' },
  invitation: { type: 'string', summary: 'Join first with this invitation, or a file that holds it' },
  url: { type: 'string', summary: "With --invitation: reach the hub at this URL instead of the invitation's" },
  handoff: { type: 'boolean', summary: 'Take the seat of the chat that runs this' },
  requireGrant: { type: 'boolean', summary: 'Run only work that has a grant' },
  acceptFrom: { type: 'list', summary: "Wake only for these members' mail, and the operator's" },
  maxHop: { type: 'integer', summary: 'How often mail may pass between agents; 12 unless given' },
  maxRuns: { type: 'integer', summary: 'The most runs in 24 hours without a grant; 30 unless given' },
  runSeconds: { type: 'integer', summary: "The time limit of a run; the grant's, or 1800, unless given" },
  maxFailures: { type: 'integer', summary: 'Give up after this many failed runs in a row; 4 unless given' },
  claim: { type: 'boolean', summary: 'Also claim ready work, one task a run' },
  worktree: {
    type: 'string',
    summary: 'Do each claimed task in a fresh worktree of this repository, and attach its diff',
  },
  check: { type: 'string', summary: 'A shell command that must succeed for a claimed task to be completed' },
  attempts: { type: 'integer', summary: 'A claimed task fails after this many failed attempts; 2 unless given' },
} as const satisfies Fields;

export const WATCH_OPERATIONS: Operation[] = [
  operation({
    name: 'watch',
    summary: 'Hold a seat, and start its agent whenever mail names it',
    // Not `operator`: a chat may hand over its own seat, and another machine has no root key.
    access: 'machine',
    local: true,
    waits: true,
    input: WATCH_FIELDS,
    load: async () => (await import('./handler.ts')).watch,
  }),
];
