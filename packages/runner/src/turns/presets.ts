import { claudeMeter, codexMeter, cursorMeter, geminiMeter, type Meter, opencodeMeter } from './meters.ts';

export const HOSTS = ['claude', 'codex', 'cursor', 'gemini', 'opencode'] as const;
export type HostName = (typeof HOSTS)[number];

/** `read`: answers in text and changes nothing. `work`: may edit its folder and run `ringi agent`. */
export type Access = 'read' | 'work';

export interface LaunchContext {
  access: Access;
  /** The ringi home, which `ringi agent` has to write from inside the host's sandbox. */
  home?: string;
  /** The run's reservation, for a host that can stop itself there. */
  maxMicroUsd?: number;
}

type Option = readonly [flag: string, ...values: string[]];

interface Preset {
  /** The program, and the arguments that its meter depends on. The prompt always arrives on stdin. */
  command(context: LaunchContext): string[];
  /** Options that give way when the operator passes the same flag, or one that `replacedBy` lists for it. */
  defaults(context: LaunchContext): Option[];
  /** Hosts refuse an option together with its short form, or with one that contradicts it. */
  replacedBy?: Record<string, string[]>;
  /** The flags that choose the output format, which the meter depends on. */
  formatFlags: string[];
  /** Goes after the operator's arguments. */
  last?: string[];
  meter: Meter;
  reportsDollars: boolean;
  interrupt?: NodeJS.Signals;
}

export const PRESETS: Readonly<Record<HostName, Preset>> = {
  claude: {
    command: ({ access }) => [
      ...['claude', '-p'],
      ...(access === 'work' ? ['--allowedTools', 'Bash(ringi agent *)'] : []),
      ...['--output-format', 'stream-json', '--verbose'],
    ],
    defaults: ({ access, maxMicroUsd }) => [
      ['--permission-mode', access === 'work' ? 'acceptEdits' : 'default'],
      // The mode alone would leave whatever the operator's settings allow in a chat.
      ...(access === 'read' ? [['--disallowedTools', 'Bash,Edit,Write,NotebookEdit'] as const] : []),
      ...(maxMicroUsd ? [['--max-budget-usd', String(maxMicroUsd / 1e6)] as const] : []),
    ],
    replacedBy: {
      '--permission-mode': ['--dangerously-skip-permissions'],
      '--disallowedTools': ['--disallowed-tools', '--tools', '--permission-mode', '--dangerously-skip-permissions'],
    },
    formatFlags: ['--output-format'],
    meter: claudeMeter,
    reportsDollars: true,
    // On SIGTERM it exits without reporting what it spent.
    interrupt: 'SIGINT',
  },
  codex: {
    command: ({ access, home }) => [
      'codex',
      'exec',
      '--json',
      ...(access === 'work' && home ? ['--add-dir', home] : []),
    ],
    defaults: ({ access }) => [
      ['--sandbox', access === 'work' ? 'workspace-write' : 'read-only'],
      ['--skip-git-repo-check'],
    ],
    replacedBy: { '--sandbox': ['-s', '--yolo', '--dangerously-bypass-approvals-and-sandbox'] },
    formatFlags: ['--json'],
    last: ['-'],
    meter: codexMeter,
    reportsDollars: false,
  },
  cursor: {
    command: () => ['agent', '-p', '--output-format', 'stream-json'],
    defaults: ({ access }) => [['--trust'], access === 'work' ? ['--sandbox', 'enabled'] : ['--mode', 'ask']],
    replacedBy: { '--mode': ['--plan'] },
    formatFlags: ['--output-format'],
    meter: cursorMeter,
    reportsDollars: false,
  },
  gemini: {
    command: ({ access }) => [
      'gemini',
      ...(access === 'work' ? ['--allowed-tools', 'run_shell_command(ringi agent)'] : []),
      ...['--output-format', 'stream-json'],
    ],
    defaults: ({ access }) => [
      ['--skip-trust'],
      ['--approval-mode', access === 'work' ? 'auto_edit' : 'default'],
      ['-p', 'Act on the text above.'],
    ],
    replacedBy: { '--approval-mode': ['-y', '--yolo'], '-p': ['--prompt'] },
    formatFlags: ['--output-format', '-o'],
    meter: geminiMeter,
    reportsDollars: false,
  },
  opencode: {
    // Without --standalone the turn runs in a shared server, beyond our environment and our time limit.
    command: () => ['opencode', 'run', '--standalone', '--format', 'json'],
    defaults: ({ access }) => (access === 'work' ? [] : [['--agent', 'plan']]),
    formatFlags: ['--format'],
    meter: opencodeMeter,
    reportsDollars: true,
  },
};

export const flagOf = (arg: string): string => arg.replace(/=.*/s, '');

export function presetCommand(host: HostName, args: readonly string[], context: LaunchContext): string[] {
  const preset = PRESETS[host];
  const given = new Set(args.map(flagOf));
  const stands = ([flag]: Option): boolean =>
    ![flag, ...(preset.replacedBy?.[flag] ?? [])].some((each) => given.has(each));
  const defaults = preset.defaults(context).filter(stands);
  return [...preset.command(context), ...defaults.flat(), ...args, ...(preset.last ?? [])];
}
