// Imports nothing of ringi's, so that a hook can learn almost for free that its chat is not joined.
import { join, resolve } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where agent hosts put a chat's id for its shell commands. */
export const HOST_CHAT_VARIABLES: readonly string[] = [
  'CLAUDE_CODE_SESSION_ID',
  'CODEX_THREAD_ID',
  'CURSOR_CONVERSATION_ID',
  'OPENCODE_SESSION_ID',
];

export const userFolder = (env: Environment): string => env.HOME || process.getBuiltinModule('node:os').homedir();

/** No shell has expanded a `~` that comes from a host's settings. */
export const homePath = (env: Environment): string =>
  resolve((env.RINGI_HOME || '~/.ringi').replace(/^~(?=[/\\]|$)/, () => userFolder(env)));

export const chatHandle = (env: Environment): string | undefined =>
  ['RINGI_SESSION', ...HOST_CHAT_VARIABLES].map((name) => env[name]?.trim()).find(Boolean);

/** Any handle gives one safe file name, also where the file system ignores case. */
export const sessionPath = (home: string, handle: string): string =>
  join(
    home,
    'sessions',
    `${handle.replace(/[^a-z0-9-]/g, (character) => `_${character.charCodeAt(0).toString(16)}_`)}.json`,
  );
