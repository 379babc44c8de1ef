// Builds dist/ringi.cjs with its lazy chunks, straight from the workspace's source. With --library, dist/lib too.
import { hash } from 'node:crypto';
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { buildPanel } from '../../server/panel/build.mjs';
import oneFileClient from '../../store-http/rolldown.config.mjs';
import { gatherTypes } from './gather-types.mjs';
import { lazyModules } from './lazy-modules.mjs';
import { mergedGroups } from './merge-chunks.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const LAZY = [
  'core/src/log/seal.ts',
  'core/src/rules/board-schema.ts',
  'core/src/memory/replica.ts',
  'cli/src/suggest.ts',
];

/** A joined chat's hook loads the first, and every command both. */
const MERGED = {
  engine: ['cli/src/hook-app.ts', 'cli/src/backends.ts', 'cli/src/sqlite-addon.ts', 'skill/src/hook/answer.ts'],
  everyday: ['cli/src/main.ts', 'cli/src/render/mail.ts', 'app/src/handlers/sending.ts', 'app/src/handlers/reading.ts'],
};

/** Names stay, so that a stack trace can be read. */
const MINIFY = { mangle: { keepNames: true }, compress: { keepNames: { function: true, class: true } } };

const shared = {
  platform: 'node',
  resolve: { conditionNames: ['ringi-source', 'node', 'import', 'default'], mainFields: ['module', 'main'] },
  transform: { target: 'node20' },
  checks: { pluginTimings: false, ineffectiveDynamicImport: false },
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

const bin = (output) => ({
  ...shared,
  write: false,
  input: { bin: 'src/bin.ts' },
  // better-sqlite3 asks for it only when it is not told where its addon is.
  external: ['bindings'],
  plugins: [lazyModules(LAZY), asciiOnly],
  preserveEntrySignatures: 'allow-extension',
  output: {
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    dynamicImportInCjs: false,
    comments: { legal: true, jsdoc: false, annotation: false },
    ...output,
  },
});
const { output: split } = await build(bin());
const { output: chunks } = await build(bin({ codeSplitting: { groups: mergedGroups(split, MERGED) }, minify: MINIFY }));

const buildId = hash('sha256', chunks.map((chunk) => chunk.code).join('')).slice(0, 12);
// A folder for each build, so that a server which outlives an upgrade never mixes the chunks of two.
mkdirSync(`dist/chunks/${buildId}`, { recursive: true });
for (const { fileName, code } of chunks) {
  // Wrapping it in the launcher would copy the whole text.
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${code}\n})`;
  writeFileSync(`dist/chunks/${buildId}/${fileName}`, wrapped);
}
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
