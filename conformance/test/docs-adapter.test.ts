import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

// The page's files are written inside this package, where its imports resolve, and its own test file is run.
const page = readFileSync(new URL('../../docs/adapters.md', import.meta.url), 'utf8');
const scratch = fileURLToPath(new URL('../.scratch', import.meta.url));
mkdirSync(scratch, { recursive: true });
const folder = mkdtempSync(join(scratch, 'docs-'));
afterAll(() => rmSync(folder, { recursive: true }));

for (const [, name, code] of page.matchAll(/^```ts\n\/\/ (\S+)\n(.*?)^```$/gms))
  writeFileSync(join(folder, name), code);
await import(join(folder, 'folder-store.test.ts'));
