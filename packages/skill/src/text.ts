import text from './text.json' with { type: 'json' };

/** The skill's files by name. Edit them in `ringi/`, then run `pnpm --filter @ringi/skill embed`. */
export const skillFiles: Readonly<Record<'SKILL.md' | 'reference.md', string>> = text;
