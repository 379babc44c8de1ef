import { hash } from 'node:crypto';
import { jsonFormat } from './json-format.ts';
import type { Receipt } from './receipt.ts';
import type { FileReceipt, Format, Setting } from './setting.ts';
import { editing, readText } from './source.ts';
import { tomlFormat } from './toml-format.ts';

/** One file's old and new text; `undefined` stands for no file. Each function here also updates the receipt. */
export interface Edit {
  path: string;
  before: string | undefined;
  after: string | undefined;
  /** What is added or removed. */
  changed: string[];
  /** What is in ringi's place but was written by someone else, and so stays. */
  foreign: string[];
}

const formatOf = (path: string): Format => (path.endsWith('.toml') ? tomlFormat : jsonFormat);

export function hasSettings(path: string, settings: Setting[]): boolean {
  const text = readText(path) ?? '';
  return editing(path, () => settings.every((setting) => formatOf(path).has(text, setting)));
}

export const readSetting = (path: string, key: string[]): unknown =>
  editing(path, () => formatOf(path).valueAt(readText(path) ?? '', key));

export function addSettings(host: string, path: string, settings: Setting[], receipt: Receipt): Edit {
  const format = formatOf(path);
  const before = readText(path);
  const edit: Edit = { path, before, after: before, changed: [], foreign: [] };
  const own: FileReceipt = receipt.settings[path] ?? { host, added: {}, blanks: {} };
  editing(path, () => {
    let text = format.seed(before ?? '');
    if (text !== before) own.bare = before ?? null;
    for (const setting of settings) {
      const wanted = JSON.stringify(setting.value);
      const recorded = own.added[setting.id];
      if (format.has(text, setting)) {
        if (recorded === undefined && !setting.neededBy) edit.foreign.push(setting.id);
        if (recorded === undefined || recorded === wanted) continue;
        text = format.remove(text, setting, own);
      }
      text = format.add(text, setting, own);
      own.added[setting.id] = wanted;
      receipt.settings[path] = own;
      edit.changed.push(setting.id);
      edit.after = text;
    }
  });
  return edit;
}

export function removeSettings(path: string, own: FileReceipt, settings: Setting[], receipt: Receipt): Edit {
  const format = formatOf(path);
  const before = readText(path);
  const edit: Edit = { path, before, after: before, changed: [], foreign: [] };
  editing(path, () => {
    for (const setting of settings.toReversed()) {
      delete own.added[setting.id];
      const after = edit.after && format.remove(edit.after, setting, own);
      if (after !== edit.after) edit.changed.unshift(setting.id);
      edit.after = after;
    }
  });
  if (own.bare !== undefined && edit.after === format.seed(own.bare ?? '')) edit.after = own.bare ?? undefined;
  if (Object.keys(own.added).length === 0) delete receipt.settings[path];
  return edit;
}

const digest = (text: string): string => hash('sha256', text);

/** Writes a skill file, or with no `text` removes it. A file that we did not write, or that was edited since, stays. */
export function setSkillFile(path: string, text: string | undefined, receipt: Receipt): Edit {
  const before = readText(path);
  const ours = before === undefined || before === text || digest(before) === receipt.skill[path];
  if (text === undefined) delete receipt.skill[path];
  else if (ours) receipt.skill[path] = digest(text);
  const after = ours ? text : before;
  return { path, before, after, changed: after === before ? [] : ['skill'], foreign: ours ? [] : ['skill'] };
}
