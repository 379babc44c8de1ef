import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * The page that shows an HTML lens. It has no origin, so no cookie and no access to the panel; it may fetch nothing;
 * and the only script that can run in it is its own, which is inline because the frame could not sign in to fetch it.
 */
export async function lensFrame(folder: string): Promise<Response> {
  const script = await readFile(join(folder, 'frame.js'), 'utf8');
  const policy = [
    'sandbox allow-scripts',
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    "style-src 'unsafe-inline'",
    'img-src data:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ];
  return new Response(`<!doctype html><html lang="en"><title>Lens</title><body><script>${script}</script>`, {
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': policy.join('; '),
      'referrer-policy': 'no-referrer',
      'x-dns-prefetch-control': 'off',
    },
  });
}
