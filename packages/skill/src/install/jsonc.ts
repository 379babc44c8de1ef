import {
  createScanner,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { lineEnding, Unreadable } from './source.ts';

// jsonc-parser's own `modify` reformats the lines around an edit, so a removal would not give the old bytes back.
// These edits only insert text, and remove that same text.

/** The document's root object, or nothing when it holds only comments and space. */
export function parseObject(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const words = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new Unreadable(`line ${text.slice(0, error.offset).split(/\r\n?|\n/).length}: ${words.toLowerCase()}`);
  }
  if (root && root.type !== 'object') throw new Unreadable('it does not hold a JSON object');
  return root;
}

function child(parent: Node, step: string | number): Node | undefined {
  if (typeof step === 'number') return parent.children?.[step];
  if (parent.type !== 'object') throw new Unreadable(`"${parent.parent?.children?.[0]?.value}" is not an object`);
  const [member, twin] = parent.children?.filter((property) => property.children?.[0]?.value === step) ?? [];
  if (twin) throw new Unreadable(`the key "${step}" appears twice`);
  return member?.children?.[1];
}

export function nodeAt(text: string, path: JSONPath): Node | undefined {
  return path.reduce<Node | undefined>((node, step) => node && child(node, step), parseObject(text));
}

export function valueAt(text: string, path: JSONPath): unknown {
  const node = nodeAt(text, path);
  return node && getNodeValue(node);
}

const end = (node: Node): number => node.offset + node.length;

/** What stands between a container's brackets. */
export const inside = (text: string, node: Node): string => text.slice(node.offset + 1, end(node) - 1);

export const withInside = (text: string, node: Node, content: string): string =>
  text.slice(0, node.offset + 1) + content + text.slice(end(node) - 1);

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return /^[ \t]*/.exec(text.slice(start, offset))?.[0] ?? '';
}

/** Adds a last member to an object (with `key`) or an array. Last, because Codex trusts hooks by their position. */
export function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const eol = lineEnding(text);
  const unit = /^([ \t]+)"/m.exec(text)?.[1] ?? '  ';
  const last = container.children?.at(-1);
  const outer = indentAt(text, container.offset);
  const indent = (last && indentAt(text, last.offset)) || outer + unit;
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const block = eol + indent + label + JSON.stringify(value, null, unit).replaceAll('\n', eol + indent);
  const content = inside(text, container);
  if (!content.trim()) return withInside(text, container, block + eol + outer);

  const gap = content.slice(content.trimEnd().length);
  const lineBreak = gap.search(/[\r\n]/);
  const at = end(container) - 1 - gap.length + Math.max(lineBreak, 0);
  const member = lineBreak < 0 ? ` ${label}${JSON.stringify(value)}` : block;
  if (!last) return text.slice(0, at) + member + text.slice(at);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${member},${text.slice(at)}`;
  return `${text.slice(0, end(last))},${text.slice(end(last), at)}${member}${text.slice(at)}`;
}

/** Takes out a value with its key, its comma and the space that `append` put before it. Comments around it stay. */
export function remove(text: string, value: Node): string {
  const member = value.parent?.type === 'property' ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  const head = text.slice(0, member.offset);
  const gap = head.slice(head.trimEnd().length);
  // A line break must stay when more follows on this line: it may be what ends a comment.
  const endsLine = /^[ \t]*,?[ \t]*[\r\n]/.test(text.slice(end(member)));
  const lead = (endsLine ? /(\r\n?|\n)?[ \t]*$/ : / ?$/).exec(gap)?.[0] ?? '';
  const cuts: [number, number][] = [[member.offset - lead.length, end(member)]];
  if (comma !== undefined) cuts.push([comma, comma + 1]);
  return cuts.sort(([a], [b]) => b - a).reduce((rest, [from, to]) => rest.slice(0, from) + rest.slice(to), text);
}
