import { readFileSync } from 'node:fs';

const STUB = '\0lazy:';

/**
 * Replaces each import of these modules by functions that load the module when one is first called. Rules and views
 * are synchronous, so they cannot `await import()` what few commands need. Such a module may export only functions.
 */
export function lazyModules(suffixes) {
  return {
    name: 'lazy-modules',
    resolveId: {
      filter: { id: new RegExp(suffixes.map((suffix) => `/${suffix.split('/').at(-1)}$`).join('|')) },
      async handler(source, importer) {
        // The usual resolver also finds the module's package.json, which decides what a default import means.
        if (!importer || importer.startsWith(STUB)) return null;
        const { id } = await this.resolve(source, importer);
        return suffixes.some((suffix) => id.replaceAll('\\', '/').endsWith(suffix))
          ? { id: STUB + id, moduleSideEffects: false }
          : null;
      },
    },
    load: {
      filter: { id: new RegExp(`^${STUB}`) },
      handler(stub) {
        const id = stub.slice(STUB.length);
        const source = readFileSync(id, 'utf8');
        if (/^export (?!function |interface |type )/m.test(source))
          this.error(`${id} is lazy, so it may export only functions.`);
        const fileName = `lazy-${id.split(/[\\/]/).slice(-2).join('-').replace(/\.ts$/, '')}.cjs`;
        this.emitFile({ type: 'chunk', id, importer: stub, fileName, preserveSignature: 'allow-extension' });
        const names = [...source.matchAll(/^export function (\w+)/gm)].map(([, name]) => name);
        const stubs = names.map((name) => `export const ${name} = (...args) => load().${name}(...args);`);
        const code = `let loaded; const load = () => (loaded ??= module.require('./${fileName}'));\n${stubs.join('\n')}`;
        return { code, moduleType: 'js' };
      },
    },
  };
}
