// A bundle cannot read files beside its source, so the skill's text is also kept as a module.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const folder = new URL('../ringi/', import.meta.url);
const files = readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), 'utf8')]);
writeFileSync(new URL('../src/text.json', import.meta.url), `${JSON.stringify(Object.fromEntries(files), null, 2)}\n`);
