import { type OutputUnit, type Schema, type SchemaDraft, validate } from '@cfworker/json-schema';
import { keywordShapes, NOTES, type Subschema, subschemasOf, unescaped } from './schema/dialect.ts';
import { compilePattern, Survey, TooCostly } from './schema/survey.ts';
import { isObject } from './shape.ts';

export interface Violation {
  /** A JSON pointer into the board. */
  path: string;
  keyword: string;
  message: string;
}

const MAX_SCHEMA_LENGTH = 65_536;
const MAX_PATTERN_LENGTH = 1000;
const MAX_PROGRAM_SIZE = 20_000;
const DRAFT = /^https?:\/\/json-schema\.org\/(?:draft-0[67]|draft\/(2019-09|2020-12))\/schema#?$/;
const KEY_BY_KEY = [
  ...['type', 'properties', 'patternProperties', 'additionalProperties', 'propertyNames', 'required'],
  ...['$defs', 'definitions', ...NOTES],
];

/** Why this cannot be a board's schema, or undefined if it can. */
export function schemaFault(schema: unknown): string | undefined {
  if (!isObject(schema)) return 'it must be a JSON object';
  if (JSON.stringify(schema).length > MAX_SCHEMA_LENGTH) return 'it is longer than 64 KiB';
  if (schema.$schema !== undefined && !DRAFT.test(String(schema.$schema))) {
    return '$schema must name draft 7, 2019-09 or 2020-12, or be left out';
  }
  const subschemas = subschemasOf(schema);
  const fault = keywordFault(subschemas) ?? patternFault(subschemas);
  if (fault) return fault;
  if (![schema.type ?? 'object'].flat().includes('object')) {
    return 'it describes the whole board, so its type must be "object"';
  }
  const survey = new Survey(subschemas);
  const endless = [...subschemas].find(([, node]) => tooCostly(() => survey.visit(node, null)));
  return endless && `${endless[0]} refers to itself without end, or to too much`;
}

/** Whether each key can be judged alone, so that a write need not read the rest of the board. */
export function judgesKeysAlone(schema: object): boolean {
  return Object.keys(schema).every((keyword) => KEY_BY_KEY.includes(keyword) || keyword.startsWith('x-'));
}

/** The first way in which the board breaks a schema that has no `schemaFault`. */
export function violationOf(schema: object, board: Record<string, unknown>): Violation | undefined {
  const root: Schema = JSON.parse(JSON.stringify(schema));
  const subschemas = subschemasOf(root);
  const survey = new Survey(subschemas);
  const refused = tooCostly(() => {
    survey.visit(root, board);
    survey.replacePatterns();
  });
  if (refused) return { path: '', keyword: 'limit', message: 'It is too large to check against this schema.' };

  const lookup: Record<string, Subschema> = Object.create(null);
  for (const node of subschemas.values()) {
    if (typeof node === 'object' && node.$ref) lookup[node.$ref] = subschemas.get(unescaped(node.$ref)) ?? false;
  }
  const draft = root.$schema === undefined ? undefined : ((DRAFT.exec(root.$schema)?.[1] ?? '7') as SchemaDraft);
  const { valid, errors } = validate(board, root, { draft, formatAssertions: false }, lookup);
  return valid ? undefined : explain(errors, board, survey.mismatches);
}

function tooCostly(work: () => void): boolean {
  try {
    work();
    return false;
  } catch (error) {
    if (error instanceof TooCostly) return true;
    throw error;
  }
}

function keywordFault(subschemas: Map<string, Subschema>): string | undefined {
  const shapes = keywordShapes();
  for (const [pointer, node] of subschemas) {
    for (const [keyword, held] of Object.entries(node)) {
      if (keyword.startsWith('x-')) continue;
      const shape = shapes.get(keyword);
      // The standard ignores an unknown keyword, but a misspelt one would then guard nothing for the room's life.
      if (!shape) return `${pointer} has the unknown keyword ${JSON.stringify(keyword)}`;
      const { errors } = validate(held, shape, {}, {});
      const cause = errors.find((error) => !error.keyword.endsWith('Of'));
      if (cause) return `${pointer}/${keyword} is wrong: ${cause.error.replace('Instance', 'its')}`.replace(/\.$/, '');
      if (keyword === '$id' && pointer !== '#') return `${pointer} has an $id, which only the top level may have`;
      if (keyword === '$ref' && !subschemas.has(unescaped(held))) {
        return `${pointer}/$ref must point into this schema, as "#/$defs/name" does, and ${JSON.stringify(held)} does not`;
      }
    }
  }
  return undefined;
}

function patternFault(subschemas: Map<string, Subschema>): string | undefined {
  let size = 0;
  for (const [pointer, node] of subschemas) {
    if (typeof node === 'boolean') continue;
    for (const source of [node.pattern ?? [], Object.keys(node.patternProperties ?? {})].flat()) {
      if (source.length > MAX_PATTERN_LENGTH)
        return `${pointer} has a pattern of over ${MAX_PATTERN_LENGTH} characters`;
      try {
        size += compilePattern(source).programSize();
      } catch (error) {
        return `${pointer} has a pattern that cannot be used (${(error as Error).message}); lookaround, backreferences and \\p{…} are not supported`;
      }
      if (size > MAX_PROGRAM_SIZE) return `the patterns up to ${pointer} repeat too much`;
    }
  }
  return undefined;
}

/** The validator lists a failure from the outside in; the first unit that is no mere wrapper is the cause. */
function explain(errors: OutputUnit[], board: unknown, mismatches: Map<string, string>): Violation {
  const wrapper = /^(\$ref|allOf|if|dependentSchemas|propertyNames|.*[pP]roperties|.*[iI]tems)$/;
  const isCause = ({ keyword }: OutputUnit): boolean => /^(min|max|unique)/.test(keyword) || !wrapper.test(keyword);
  const { instanceLocation, keyword, error } = errors.find(isCause) ?? (errors[0] as OutputUnit);
  const path = unescaped(instanceLocation.slice(1));
  if (keyword === 'false') return { path, keyword, message: 'The schema allows nothing here.' };
  if (keyword !== 'pattern') return { path, keyword, message: error.replace('Instance', 'Value') };
  const names = path.split('/').map((name) => name.replaceAll('~1', '/').replaceAll('~0', '~'));
  const value = names.slice(1).reduce((part, name) => (part as Record<string, unknown>)?.[name], board);
  const pattern = mismatches.get(value as string) ?? mismatches.get(names.at(-1) as string);
  return { path, keyword, message: `String does not match the pattern ${pattern}` };
}
