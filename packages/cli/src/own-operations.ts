import { type Operation, operation } from '@ringi/app';
import manifest from '../package.json' with { type: 'json' };

export const OWN_OPERATIONS: Operation[] = [
  operation({
    name: 'demo',
    summary: 'Watch scripted agents fix and review a bug, in a scratch home',
    access: 'machine',
    local: true,
    input: { keep: { type: 'boolean', summary: 'Keep the scratch folder, to look around in' } },
    load: async () => (await import('./demo/demo.ts')).demo,
  }),
  operation({
    name: 'help',
    summary: 'List the commands, or explain one',
    access: 'machine',
    local: true,
    input: {
      command: { type: 'repeated', positional: true, summary: 'The command' },
      md: { type: 'boolean', summary: 'The whole reference, as Markdown' },
    },
    load: async () => (await import('./help.ts')).help,
  }),
  operation({
    name: 'version',
    summary: "Show ringi's version, as --version does",
    access: 'machine',
    local: true,
    input: {},
    load: async () => () => ({ version: manifest.version }),
  }),
  operation({
    name: 'completion',
    summary: 'Print a completion script: source <(ringi completion)',
    access: 'machine',
    local: true,
    input: {
      shell: { type: 'string', positional: true, choices: ['bash', 'zsh', 'fish'], summary: 'By default from $SHELL' },
      line: { type: 'string', summary: 'Used by the script: list what can follow this line' },
    },
    load: async () => (await import('./completion.ts')).completion,
  }),
];
