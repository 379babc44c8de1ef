import { execSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

const PACKAGES = resolve(import.meta.dirname, '../..');
const OWN_TYPES = join(PACKAGES, 'cli/dist/declarations');

function declarationOf(specifier, importer) {
  if (specifier.startsWith('.')) return resolve(dirname(importer), specifier.replace(/\.[jt]s$/, '.d.ts'));
  const [, name, subpath = ''] = /^@ringi\/([^/]+)(.*)$/.exec(specifier);
  const { exports } = JSON.parse(readFileSync(join(PACKAGES, name, 'package.json'), 'utf8'));
  return join(PACKAGES, name, exports[`.${subpath}`].types);
}

/** The package bundles its siblings, so it must carry their declarations too: those that its own can reach. */
export function gatherTypes(folder) {
  execSync(`tsc -p tsconfig.json --emitDeclarationOnly --outDir ${relative('.', OWN_TYPES)}`, { stdio: 'inherit' });
  const placeOf = (path) => resolve(folder, relative(PACKAGES, path).replace(/[\\/]dist([\\/]declarations)?/, ''));
  const reached = new Set([join(OWN_TYPES, 'index.d.ts')]);
  for (const path of reached) {
    const text = readFileSync(path, 'utf8').replace(
      /(from |import\()['"]((?:\.|@ringi\/)[^'"]*)['"]/g,
      (_, before, specifier) => {
        const target = declarationOf(specifier, path);
        reached.add(target);
        const moved = relative(dirname(placeOf(path)), placeOf(target)).replaceAll('\\', '/');
        return `${before}'./${moved.replace(/\.d\.ts$/, '.js')}'`;
      },
    );
    mkdirSync(dirname(placeOf(path)), { recursive: true });
    writeFileSync(placeOf(path), text);
  }
  rmSync(OWN_TYPES, { recursive: true });
}
