// Builds dist/ringi.cjs with its lazy chunks, straight from the workspace's source. With --library, dist/lib too.
import { chmodSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import oneFileClient from '../../store-http/rolldown.config.mjs';
import { lazyModules } from './lazy-modules.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const LAZY = [
  'core/src/log/seal.ts',
  'core/src/rules/board-schema.ts',
  'core/src/memory/replica.ts',
  'cli/src/suggest.ts',
];

const shared = {
  platform: 'node',
  resolve: { conditionNames: ['ringi-source', 'node', 'import', 'default'], mainFields: ['module', 'main'] },
  transform: { target: 'node20' },
  checks: { pluginTimings: false },
};

rmSync('dist', { recursive: true, force: true });

await build({
  ...shared,
  input: { ringi: 'src/bin.ts' },
  // better-sqlite3 asks for it only when it is not told where its addon is.
  external: ['bindings'],
  plugins: [lazyModules(LAZY)],
  output: {
    dir: 'dist',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    dynamicImportInCjs: false,
    comments: { legal: true, jsdoc: false, annotation: false },
    banner: (chunk) => (chunk.name === 'ringi' ? '#!/usr/bin/env node' : ''),
  },
});
chmodSync('dist/ringi.cjs', 0o755);

// What `ringi serve` hands out: see src/shipped.ts.
await build({ ...oneFileClient, output: { ...oneFileClient.output, file: resolve('dist/client/ringi.js') } });
