// Builds the panel into one flat folder. Run it with that folder as its argument, or import `buildPanel`.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const here = fileURLToPath(new URL('.', import.meta.url));
const read = (...path) => readFileSync(resolve(here, ...path), 'utf8');

const STYLES = ['theme', 'base', 'parts', 'shell', 'messages', 'text', 'views', 'charts'];
const FONTS = {
  'sans.woff2': '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2',
  'mono.woff2': '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2',
};

/** The licence of each package that one of these files is from. */
function licences(files) {
  const roots = files.flatMap((file) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file) ?? []);
  const textOf = (root) => {
    const { name, version } = JSON.parse(read(root, 'package.json'));
    const file = readdirSync(root).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version}\n\n${read(root, file)}`;
  };
  return [...new Set(roots)].map(textOf).sort().join('\n\n\n');
}

export async function buildPanel(folder) {
  const dir = resolve(folder);
  const bundle = (input) =>
    build({
      cwd: here,
      input,
      platform: 'browser',
      resolve: { conditionNames: ['ringi-source', 'browser', 'import', 'default'] },
      // Core's text helpers need nothing of Node, and the rest of core is shaken out.
      external: /^node:/,
      treeshake: { moduleSideEffects: false },
      transform: { target: 'es2023' },
      checks: { pluginTimings: false },
      output: { dir, minify: true, comments: false, chunkFileNames: '[name].js' },
    });
  rmSync(dir, { recursive: true, force: true });
  const built = [await bundle({ app: 'main.tsx' }), await bundle({ frame: 'lens/frame.ts' })];
  // It is served inline, where an HTML parser would act on these even inside a string.
  writeFileSync(join(dir, 'frame.js'), read(dir, 'frame.js').replace(/<(?=\/script|!--)/gi, '\\x3C'));

  const fonts = Object.entries(FONTS).map(([name, file]) => [name, join(here, '../node_modules', file)]);
  for (const [name, file] of fonts) copyFileSync(file, join(dir, name));
  for (const name of ['index.html', 'icon.svg']) copyFileSync(join(here, name), join(dir, name));
  writeFileSync(join(dir, 'app.css'), STYLES.map((name) => read('styles', `${name}.css`)).join('\n'));
  const modules = built.flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? []));
  writeFileSync(join(dir, 'licenses.txt'), licences([...modules, ...fonts.map(([, file]) => dirname(file))]));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildPanel(process.argv[2]);
