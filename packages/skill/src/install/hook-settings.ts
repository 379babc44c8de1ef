import { shellWord } from '@ringi/app';
import type { JSONPath } from 'jsonc-parser';
import { HOOK_EVENTS, type HookHost, WAKE_SECONDS } from '../hook/formats.ts';
import type { Setting } from './setting.ts';

const TIMEOUT_SECONDS = 10;
/** Codex warns at every start of a `SessionEnd` hook that asks for more. */
const CODEX_CLOSE_SECONDS = 3;

function timeoutOf(host: HookHost, event: string): number {
  if (host === 'gemini') return TIMEOUT_SECONDS * 1000;
  return host === 'codex' && event === 'SessionEnd' ? CODEX_CLOSE_SECONDS : TIMEOUT_SECONDS;
}

/** Finds our handler in an event's list: the whole group, unless someone has added a handler of their own to it. */
function finder(words: string): (list: unknown[]) => JSONPath | undefined {
  const pattern = new RegExp(`(^|[\\\\/ ])ringi(\\.\\w+)?['"]? ${words}$`);
  const ours = (handler: unknown): boolean => pattern.test(String((handler as { command?: unknown } | null)?.command));
  return (list) => {
    for (const [index, item] of list.entries()) {
      const group = (item as { hooks?: unknown } | null)?.hooks;
      const handlers: unknown[] = Array.isArray(group) ? group : [item];
      const at = handlers.findIndex(ours);
      if (at >= 0) return handlers.length === 1 ? [index] : [index, 'hooks', at];
    }
    return undefined;
  };
}

export function hookSettings(host: HookHost, program: string[]): Setting[] {
  const hook = (id: string, event: string, words: string, options: object): Setting => {
    const handler = { command: `${program.map(shellWord).join(' ')} ${words}`, ...options };
    const value = host === 'cursor' ? handler : { hooks: [{ type: 'command', ...handler }] };
    return { id, part: 'hooks', path: ['hooks', event], value, find: finder(words) };
  };
  const settings = Object.keys(HOOK_EVENTS[host]).map((event) =>
    hook(`${event} hook`, event, 'hook', { timeout: timeoutOf(host, event) }),
  );
  // `asyncRewake` should imply `async`, but alone it has been seen to hold up a headless run.
  const background = { async: true, timeout: WAKE_SECONDS + 60 };
  if (host === 'claude') settings.push(hook('wake hook', 'Stop', 'hook --wake', { ...background, asyncRewake: true }));
  if (host === 'codex') settings.push(hook('wake hook', 'Stop', 'hook --queue', background));
  if (host === 'cursor')
    settings.unshift({ id: 'version', part: 'hooks', path: ['version'], value: 1, neededBy: 'hooks' });
  return settings;
}
