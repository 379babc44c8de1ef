import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { hookSettings } from './hook-settings.ts';
import type { Setting } from './setting.ts';

export interface Machine {
  /** The user's home directory, under which hosts keep their settings. */
  userHome: string;
  env: Record<string, string | undefined>;
  /** The words that start ringi. The last is a file named `ringi`, with any extension. */
  program: string[];
}

export interface Host {
  id: 'claude' | 'codex' | 'cursor' | 'gemini' | 'opencode';
  name: string;
  folder: string;
  programs: string[];
  skillFolder: string;
  files: { path: string; settings: Setting[] }[];
  /** The setting with which the host runs no hook at all. */
  hooksOff?: { path: string; key: string[]; value: boolean };
}

// Codex starts a server with almost no environment. These say who is calling and let it reach a remote hub.
const PASSED_ON = [
  ...['HOME', 'SESSION', 'RUN', 'GRANT', 'MSGS'].map((name) => `RINGI_${name}`),
  'SSH_AUTH_SOCK',
  ...['PROFILE', 'REGION', 'ENDPOINT_URL', 'ENDPOINT_URL_S3'].map((name) => `AWS_${name}`),
  ...['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN'].map((name) => `AWS_${name}`),
];

const server = (key: string, value: object): Setting => ({
  id: 'MCP server',
  part: 'mcp',
  path: [key, 'ringi'],
  value,
});

const sharedSkillFolder = ({ userHome }: Machine): string => join(userHome, '.agents', 'skills', 'ringi');

/** Where each host keeps its user-level settings on this machine, and what ringi puts there. */
export function knownHosts(machine: Machine): Host[] {
  const { userHome, env, program } = machine;
  const [command, ...args] = [...program, 'mcp'];
  const stdio = server('mcpServers', { type: 'stdio', command, args });
  const skillFolder = sharedSkillFolder(machine);
  const claude = env.CLAUDE_CONFIG_DIR || join(userHome, '.claude');
  const codex = env.CODEX_HOME || join(userHome, '.codex');
  const cursor = join(userHome, '.cursor');
  const gemini = join(env.GEMINI_CLI_HOME || userHome, '.gemini');
  const opencode = join(env.XDG_CONFIG_HOME || join(userHome, '.config'), 'opencode');
  const opencodeFile = join(
    opencode,
    existsSync(join(opencode, 'opencode.jsonc')) ? 'opencode.jsonc' : 'opencode.json',
  );
  return [
    {
      id: 'claude',
      name: 'Claude Code',
      folder: claude,
      programs: ['claude'],
      hooksOff: { path: join(claude, 'settings.json'), key: ['disableAllHooks'], value: true },
      skillFolder: join(claude, 'skills', 'ringi'),
      files: [
        { path: join(claude, 'settings.json'), settings: hookSettings('claude', program) },
        { path: join(env.CLAUDE_CONFIG_DIR || userHome, '.claude.json'), settings: [stdio] },
      ],
    },
    {
      id: 'codex',
      name: 'Codex',
      folder: codex,
      programs: ['codex'],
      hooksOff: { path: join(codex, 'config.toml'), key: ['features', 'hooks'], value: false },
      skillFolder,
      files: [
        { path: join(codex, 'hooks.json'), settings: hookSettings('codex', program) },
        { path: join(codex, 'config.toml'), settings: [server('mcp_servers', { command, args, env_vars: PASSED_ON })] },
      ],
    },
    {
      id: 'cursor',
      name: 'Cursor',
      folder: cursor,
      programs: ['cursor', 'cursor-agent'],
      skillFolder,
      files: [
        { path: join(cursor, 'hooks.json'), settings: hookSettings('cursor', program) },
        { path: join(cursor, 'mcp.json'), settings: [stdio] },
      ],
    },
    {
      id: 'gemini',
      name: 'Gemini CLI',
      folder: gemini,
      programs: ['gemini'],
      hooksOff: { path: join(gemini, 'settings.json'), key: ['hooksConfig', 'enabled'], value: false },
      skillFolder,
      files: [
        {
          path: join(gemini, 'settings.json'),
          settings: [...hookSettings('gemini', program), server('mcpServers', { command, args })],
        },
      ],
    },
    {
      id: 'opencode',
      name: 'OpenCode',
      folder: opencode,
      programs: ['opencode'],
      skillFolder,
      files: [{ path: opencodeFile, settings: [server('mcp', { type: 'local', command: [command, ...args] })] }],
    },
  ];
}

/** A package runner's `node_modules/.bin` does not count: it is gone from the PATH when a host starts. */
export function onPath(name: string, env: Machine['env']): boolean {
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => folder && !folder.includes('node_modules'));
  return folders.some((folder) => existsSync(join(folder, name)));
}
