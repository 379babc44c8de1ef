import { type Operation, operation } from '@ringi/app';

const setUp = () => import('./set-up.ts');

const PARTS = {
  hooks: { type: 'boolean', summary: 'The hooks, which tell a chat of its mail' },
  mcp: { type: 'boolean', summary: 'The MCP server' },
  dryRun: { type: 'boolean', summary: 'Only say what would change' },
} as const;

export const HOST_OPERATIONS: Operation[] = [
  operation({
    name: 'skill install',
    summary: "Teach this user's agent hosts to use ringi",
    access: 'operator',
    local: true,
    input: PARTS,
    load: async () => (await setUp()).install,
  }),
  operation({
    name: 'skill uninstall',
    summary: 'Undo install with the same flags; with none, remove everything',
    access: 'operator',
    local: true,
    input: PARTS,
    load: async () => (await setUp()).uninstall,
  }),
  operation({
    name: 'doctor',
    summary: 'Check this machine, and say how to fix what is wrong',
    access: 'machine',
    local: true,
    input: {},
    load: async () => (await import('./doctor/doctor.ts')).doctor,
  }),
];
