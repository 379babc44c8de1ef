import { isRingiError, isStoreError, RingiError } from '@ringi/core';
import { errorCode } from './home/files.ts';

/** The setting that lets each host's sandbox write the home. */
export const sandboxSettings = (home: string): Record<string, string> => {
  const path = JSON.stringify(home);
  return {
    'Codex (~/.codex/config.toml)': `writable_roots = [${path}] # under [sandbox_workspace_write]`,
    'Claude Code (~/.claude/settings.json)': `{"sandbox": {"filesystem": {"allowWrite": [${path}]}}}`,
    'Cursor (~/.cursor/sandbox.json)': `{"additionalReadwritePaths": [${path}]}`,
    'Gemini CLI (~/.gemini/settings.json)': `{"tools": {"sandboxAllowedPaths": [${path}]}}`,
  };
};

function unwritable(home: string, cause: unknown): RingiError {
  const settings = Object.entries(sandboxSettings(home)).map(([host, setting]) => `\n  ${host}: ${setting}`);
  const hint = `Make it a writable folder, or set RINGI_HOME to one. In a sandbox, the operator can allow it:${settings.join('')}`;
  return new RingiError('home-unwritable', `cannot write ${home}`, { hint, cause });
}

/** Turns what the system or SQLite threw into a cause and a next step. Anything else is a bug, and stays as it is. */
export function explain(error: unknown, home: string): unknown {
  if (
    isStoreError(error, 'denied') &&
    error.message.includes(home) &&
    /READONLY|EROFS|EACCES/.test(errorCode(error.cause))
  )
    return unwritable(home, error);
  if (isRingiError(error) || !(error instanceof Error)) return error;
  const code = errorCode(error);
  const path = 'path' in error ? String(error.path) : undefined;
  const ours = path === undefined || path.startsWith(home) || home.startsWith(path);
  const fail = (newCode: string, message: string, hint: string): RingiError =>
    new RingiError(newCode, message, { hint, cause: error });
  if (/^(ENOSPC|EDQUOT|SQLITE_FULL)/.test(code))
    return fail('disk-full', `cannot write ${path ?? home}: the disk is full.`, 'Free some space, then try again.');
  if (/^SQLITE_(READONLY|CANTOPEN|PERM)/.test(code)) return unwritable(home, error);
  if (ours && path && /^(EACCES|EPERM|EROFS|ENOTDIR|EEXIST)$/.test(code)) return unwritable(home, error);
  if (code === 'ENOENT' && path && home.startsWith(path)) return unwritable(home, error);
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code))
    return fail(
      'replica-damaged',
      `A replica in ${home} is damaged.`,
      'Read the room afresh with `ringi forget <room>`.',
    );
  if (code.startsWith('SQLITE_BUSY'))
    return fail('busy', `Another process keeps a replica in ${home} locked.`, 'End that process, then try again.');
  if (code.startsWith('SQLITE_IOERR'))
    return fail(
      'disk-error',
      `cannot use ${home}: ${error.message}.`,
      'Check the disk and its free space, then try again.',
    );
  return path ? fail('file-error', error.message, 'Check that path and its permissions.') : error;
}

/** What `--json`, MCP and HTTP show of a failure. */
export function errorJson(error: unknown): { error: { code: string; message: string; hint: string } } {
  if (isRingiError(error))
    return { error: { ...error.details, code: error.code, message: error.message, hint: error.hint } };
  const message = error instanceof Error ? error.message : String(error);
  return {
    error: { code: 'internal', message, hint: 'This is a bug in ringi. RINGI_DEBUG=1 shows where; please report it.' },
  };
}
