import { defineConfig } from 'rolldown';

// Node reads a lone .js file as CommonJS or as a module, by the package.json above it. This form runs as either.
export default defineConfig({
  cwd: import.meta.dirname,
  input: 'src/client/main.ts',
  platform: 'node',
  resolve: { conditionNames: ['ringi-source', 'node', 'import', 'require', 'default'] },
  output: {
    file: 'dist/ringi.js',
    format: 'cjs',
    codeSplitting: false,
    minify: true,
    dynamicImportInCjs: false,
    postBanner: '#!/usr/bin/env node\n// The ringi client in one file. Run: node ringi.js help\n((require) => {',
    postFooter: '})(process.getBuiltinModule);',
  },
});
