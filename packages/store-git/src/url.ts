import { resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { fileURLToPath } from 'node:url';

/** The folder that a URL names on this machine. As in git, a colon before the first slash means a host. */
export function folderOf(url: string): string | undefined {
  if (/^file:\/\/(localhost)?\//.test(url)) return fileURLToPath(url);
  return /^[^/\\]{2,}:/.test(url) ? undefined : resolve(url);
}

/** Reaches to the last `@`, because people paste passwords that hold `/`, `#` or `@` without escaping them. */
const LOGIN = /:\/\/(\S*)@/g;

/** Removes the URL's credentials, and any other login, from text that is about to be shown. */
export function scrubbed(text: string, url: string): string {
  const login = [...url.matchAll(LOGIN)][0]?.[1] ?? '';
  const query = /\?([^@]+)$/.exec(url)?.[1] ?? '';
  // Over HTTP a token often stands in the user's place. Over SSH the user is public, and helps to find a mistake.
  const isPublic = /^(git\+)?ssh:/.test(url) && !login.includes(':');
  const pieces = isPublic ? [] : [login, percentDecode(login)].flatMap((form) => form.split(/[:@/#?]/));
  const visible = isPublic ? text : text.replace(LOGIN, '://');
  return [query, ...pieces]
    .filter((secret) => secret.length >= 4)
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), visible);
}
