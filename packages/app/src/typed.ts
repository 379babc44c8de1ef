// Small values as people type them.
import { usageError } from './operations/input.ts';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const MAX_MS = 3650 * 86_400_000;

/** Milliseconds, from `90s`, `30m`, `1h30m` or `2d`. A bare number is refused unless `bareUnit` says what it counts. */
export function parseDuration(typed: string, flag: string, bareUnit = ''): number {
  const compact = typed
    .slice(0, 100)
    .replace(/\s+/g, '')
    .toLowerCase()
    .replace(/^[\d.]+$/, `$&${bareUnit}`);
  const parts = [...compact.matchAll(/(\d+(?:\.\d+)?)([smhdw])/g)];
  const total = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
  if (parts.length > 0 && parts.map(([part]) => part).join('') === compact && typed.length <= 100 && total <= MAX_MS)
    return Math.round(total);
  throw usageError(
    `${flag} takes a duration of up to ten years, not ${JSON.stringify(typed.slice(0, 40))}.`,
    'Write it as 90s, 30m, 1h30m or 2d.',
  );
}

/** Reads `key=value` items. `form` shows the expected shape in the error. */
export function parsePairs(items: readonly string[], flag: string, form: string): [string, string][] {
  return items.map((item) => {
    const split = item.indexOf('=');
    if (split < 1)
      throw usageError(
        `${flag} takes ${form}, not ${JSON.stringify(item.slice(0, 80))}.`,
        `Write it as ${flag} ${form}.`,
      );
    return [item.slice(0, split).trim(), item.slice(split + 1)];
  });
}

/** The second form is a password with an unescaped slash, which a port number cannot be. */
const LOGIN = /^([a-z][a-z0-9+.-]*:\/\/)([^/]*|[^/:[]*:(?!\d*\/).*)@/i;

/** A URL without the password or token that it may hold. A user name stays only where it is not a secret: in SSH. */
export const publicUrl = (url: string): string =>
  url
    .replace(LOGIN, (_, scheme: string, user: string) =>
      /ssh/i.test(scheme) ? `${scheme}${user.split(':')[0]}@` : scheme,
    )
    .replace(/^(https?:[^?]*)\?.*/is, '$1');

export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
