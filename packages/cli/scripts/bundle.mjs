// Builds dist/ringi.cjs with its lazy chunks, straight from the workspace's source. With --library, dist/lib too.
import { hash } from 'node:crypto';
import { chmodSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { buildPanel } from '../../server/panel/build.mjs';
import oneFileClient from '../../store-http/rolldown.config.mjs';
import { gatherTypes } from './gather-types.mjs';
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

/** The launcher reads chunks as Latin-1, which takes no decoding. */
const asciiOnly = {
  name: 'ascii-only',
  generateBundle(_options, bundle) {
    const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const chunk of Object.values(bundle))
      if (chunk.code) chunk.code = chunk.code.replace(/[\u0080-\uffff]/g, escaped);
  },
};

const { output: chunks } = await build({
  ...shared,
  input: { bin: 'src/bin.ts' },
  // better-sqlite3 asks for it only when it is not told where its addon is.
  external: ['bindings'],
  plugins: [lazyModules(LAZY), asciiOnly],
  output: {
    dir: 'dist',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    dynamicImportInCjs: false,
    comments: { legal: true, jsdoc: false, annotation: false },
  },
});

const buildId = hash('sha256', chunks.map((chunk) => chunk.code).join('')).slice(0, 12);
await build({
  ...shared,
  input: 'src/launcher.ts',
  transform: { ...shared.transform, define: { BUILD_ID: JSON.stringify(buildId) } },
  output: { file: 'dist/ringi.cjs', format: 'cjs', banner: '#!/usr/bin/env node' },
});
chmodSync('dist/ringi.cjs', 0o755);

if (process.argv.includes('--library')) {
  await build({
    ...shared,
    input: 'src/index.ts',
    external: ['better-sqlite3'],
    output: { dir: 'dist/lib', format: 'esm' },
  });
  gatherTypes('dist/types');
}

// What `ringi serve` hands out: see src/shipped.ts.
await build({ ...oneFileClient, output: { ...oneFileClient.output, file: resolve('dist/client/ringi.js') } });
await buildPanel('dist/panel');
