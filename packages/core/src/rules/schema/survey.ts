import type { Schema } from '@cfworker/json-schema';
import { RE2JS } from 're2js';
import { isObject } from '../shape.ts';
import { NOTES, type Subschema, unescaped } from './dialect.ts';

/** Work is counted in characters; trying one keyword on one value counts as this many. */
const STEP = 512;
const MAX_WORK = 65_536 * STEP;
const MAX_DEPTH = 256;

export class TooCostly extends Error {}

export function compilePattern(source: string): RE2JS {
  return RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.DISABLE_UNICODE_GROUPS);
}

/**
 * Walks every pair of subschema and value that the validator could try, before it does. The walk counts work by a
 * measure that is the same on every machine, and answers each pattern with a linear-time engine, so that the
 * validator, whose regular expressions backtrack, never runs one of the schema's.
 */
export class Survey {
  /** For each string that failed a `pattern`, that pattern. */
  readonly mismatches = new Map<string, string>();
  readonly #subschemas: Map<string, Subschema>;
  readonly #patterns = new Map<string, RE2JS>();
  readonly #answers = new Map<Schema, { visits: number; failed: Set<string>; matched: Map<string, Subschema[]> }>();
  #work = 0;

  constructor(subschemas: Map<string, Subschema>) {
    this.#subschemas = subschemas;
  }

  visit(node: Subschema | undefined, value: unknown, depth = 0): void {
    if (node === undefined) return;
    if (depth > MAX_DEPTH) throw new TooCostly();
    this.#spend(STEP);
    if (typeof node === 'boolean') return;
    const keywords = Object.keys(node);
    this.#spend(keywords.length + STEP * keywords.filter((keyword) => !NOTES.includes(keyword)).length);
    if ('enum' in node || 'const' in node) this.#spend(JSON.stringify([node.enum, node.const]).length);
    const visit = (child: Subschema | undefined, part: unknown): void => this.visit(child, part, depth + 1);
    const target = node.$ref === undefined ? undefined : this.#subschemas.get(unescaped(node.$ref));
    const inPlace = [target, node.not, node.if, node.then, node.else, node.allOf, node.anyOf, node.oneOf];
    for (const child of inPlace.flat()) visit(child, value);
    if (typeof value === 'string') this.#visitString(node, value);
    else if (isObject(value)) this.#visitObject(node, value, visit);
    else if (Array.isArray(value)) {
      this.#spend(value.length * (node.uniqueItems ? Math.ceil(JSON.stringify(value).length / 8) : 1));
      value.forEach((item, index) => {
        visit(node.prefixItems?.[index], item);
        visit(Array.isArray(node.items) ? node.items[index] : node.items, item);
        for (const child of [node.additionalItems, node.unevaluatedItems, node.contains]) visit(child, item);
      });
    }
  }

  /** Rewrites the surveyed subschemas in place, with each pattern replaced by its answers for the surveyed values. */
  replacePatterns(): void {
    for (const [node, { visits, failed, matched }] of this.#answers) {
      this.#spend(visits * (failed.size + 16 * matched.size));
      // biome-ignore lint/suspicious/noThenProperty: `then` is a JSON Schema keyword.
      if (failed.size > 0) node.allOf = [...(node.allOf ?? []), { if: { enum: [...failed] }, then: { pattern: '[]' } }];
      const properties = new Map(Object.entries(node.properties ?? {}));
      for (const [key, children] of matched) {
        properties.set(key, { allOf: [properties.get(key) ?? true, ...children] as Schema[] });
      }
      node.properties = Object.fromEntries(properties);
    }
    for (const node of this.#subschemas.values()) {
      if (typeof node === 'object') Object.assign(node, { pattern: undefined, patternProperties: undefined });
    }
  }

  #visitString(node: Schema, value: string): void {
    this.#spend(value.length);
    if (node.pattern === undefined) return;
    const { failed } = this.#answersOf(node);
    if (this.#matches(node.pattern, value)) return;
    failed.add(value);
    this.mismatches.set(value, node.pattern);
  }

  #visitObject(
    node: Schema,
    value: Record<string, unknown>,
    visit: (child: Subschema | undefined, part: unknown) => void,
  ): void {
    const dependent = [node.dependencies, node.dependentSchemas, node.dependentRequired];
    for (const held of [node.required ?? [], ...dependent.flatMap((map) => Object.values(map ?? {}))]) {
      if (Array.isArray(held)) this.#spend(STEP * held.length);
      else visit(held, value);
    }
    const { properties = {}, patternProperties } = node;
    const patterns = Object.entries(patternProperties ?? {});
    const answers = patternProperties && this.#answersOf(node);
    this.#spend(16 * Object.keys(properties).length);
    for (const [key, part] of Object.entries(value)) {
      this.#spend(16 + key.length);
      visit(node.propertyNames, key);
      const matched = patterns.filter(([source]) => this.#matches(source, key)).map(([, child]) => child);
      if (matched.length > 0) answers?.matched.set(key, matched);
      const children: (Subschema | undefined)[] = [
        ...(Object.hasOwn(properties, key) ? [properties[key]] : []),
        ...matched,
      ];
      if (children.length === 0) children.push(node.additionalProperties);
      for (const child of [...children, node.unevaluatedProperties]) visit(child, part);
    }
  }

  #answersOf(node: Schema) {
    const answers = this.#answers.get(node) ?? { visits: 0, failed: new Set<string>(), matched: new Map() };
    this.#answers.set(node, answers);
    answers.visits++;
    return answers;
  }

  #matches(source: string, text: string): boolean {
    const pattern = this.#patterns.get(source) ?? compilePattern(source);
    this.#patterns.set(source, pattern);
    this.#spend((text.length + 1) * pattern.programSize());
    return pattern.test(text);
  }

  #spend(work: number): void {
    this.#work += work;
    if (this.#work > MAX_WORK) throw new TooCostly();
  }
}
