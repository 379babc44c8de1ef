import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';

/** What the server hands out as it is. Whoever starts it says where these are, because a bundle moves them. */
export interface ServedFiles {
  /** The skill's files by name. */
  skill: Readonly<Record<string, string>>;
  /** The path of the one-file client. */
  client: string;
  /** The folder of the built panel, with its `index.html`. */
  panel: string;
}

/** The panel loads nothing from elsewhere, runs no inline code, and cannot turn text into markup. */
const PANEL_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

export const textResponse = (body: string | Buffer<ArrayBuffer>, type: string): Response =>
  new Response(body, { headers: { 'content-type': `${type}; charset=utf-8` } });

/** Only a name that the folder lists is served, so no path can lead out of it. */
export function panelFile(folder: string, name: string): Response | undefined {
  if (!existsSync(folder) || !readdirSync(folder).includes(name)) return undefined;
  return new Response(readFileSync(join(folder, name)), {
    headers: {
      'content-type': getMimeType(name) ?? 'application/octet-stream',
      'content-security-policy': PANEL_POLICY,
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-resource-policy': 'same-origin',
    },
  });
}
