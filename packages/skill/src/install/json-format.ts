import type { JSONPath } from 'jsonc-parser';
import { append, inside, nodeAt, parseObject, remove, valueAt, withInside } from './jsonc.ts';
import type { FileReceipt, Format, Setting } from './setting.ts';
import { lineEnding, Unreadable } from './source.ts';

function locate(text: string, { path, find }: Setting): JSONPath | undefined {
  const value = valueAt(text, path);
  if (value === undefined) return undefined;
  if (!find) return path;
  if (!Array.isArray(value)) throw new Unreadable(`"${path.join('.')}" is not a list`);
  const within = find(value);
  return within && [...path, ...within];
}

function add(text: string, setting: Setting, receipt: FileReceipt): string {
  let value = setting.find ? [setting.value] : setting.value;
  const list = setting.find && nodeAt(text, setting.path);
  const path = [...setting.path];
  let key: string | undefined;
  let container = list;
  while (!container) {
    if (key !== undefined) value = { [key]: value };
    key = path.pop();
    container = nodeAt(text, path);
  }
  if (!inside(text, container).trim()) receipt.blanks[path.join('.')] = inside(text, container);
  return append(text, container, key, list ? setting.value : value);
}

/** Removes the value at `path`, then each container that only it kept from being empty. */
function prune(text: string, path: JSONPath, receipt: FileReceipt): string {
  const node = nodeAt(text, path);
  if (!node) return text;
  const rest = remove(text, node);
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(rest, parentPath);
  if (!parent || inside(rest, parent).trim()) return rest;
  const blank = receipt.blanks[parentPath.join('.')];
  if (blank === undefined && parentPath.length > 0) return prune(rest, parentPath, receipt);
  return withInside(rest, parent, blank ?? '');
}

export const jsonFormat: Format = {
  seed(text) {
    if (parseObject(text)) return text;
    const eol = lineEnding(text);
    return `${text}${text.trim() ? eol : ''}{}${eol}`;
  },
  valueAt,
  has: (text, setting) => locate(text, setting) !== undefined,
  add,
  remove(text, setting, receipt) {
    const path = locate(text, setting);
    const needed = setting.neededBy && receipt.bare !== undefined && nodeAt(text, [setting.neededBy]);
    return path && !needed ? prune(text, path, receipt) : text;
  },
};
