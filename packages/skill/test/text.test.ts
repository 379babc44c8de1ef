import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { skillFiles } from '../src/text.ts';

test('the embedded text is the skill folder (else run `pnpm --filter @ringi/skill embed`)', () => {
  const folder = new URL('../ringi/', import.meta.url);
  const files = readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), 'utf8')]);
  expect(skillFiles).toEqual(Object.fromEntries(files));
});

test('SKILL.md is under 1,200 words and has the front matter that hosts require', () => {
  expect(skillFiles['SKILL.md'].split(/\s+/).length).toBeLessThan(1200);
  // A colon and a space would end a plain YAML value.
  expect(skillFiles['SKILL.md']).toMatch(/^---\nname: ringi\ndescription: (?!.*: ).{1,1024}\n/);
});
