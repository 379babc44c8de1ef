import type { Schema } from '@cfworker/json-schema';
import { isObject } from '../shape.ts';

export type Subschema = Schema | boolean;

/** Keywords by what they hold: one subschema, a list of them, or a map of them. `items` may be one or a list. */
const ONE = [
  ...['not', 'if', 'then', 'else', 'items', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
];
const LIST = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const MAP = ['properties', 'patternProperties', 'dependentSchemas', 'dependencies', '$defs', 'definitions'];

/** Keywords that say something to people and refuse nothing. */
export const NOTES = [
  ...['$schema', '$id', '$comment', 'title', 'description', 'default', 'examples', 'format'],
  ...['deprecated', 'readOnly', 'writeOnly', 'contentEncoding', 'contentMediaType'],
];

/** Every subschema by its JSON pointer, which is all that a `$ref` may name. */
export function subschemasOf(root: unknown): Map<string, Subschema> {
  const found = new Map<string, Subschema>();
  const visit = (node: unknown, pointer: string): void => {
    if (typeof node === 'boolean') found.set(pointer, node);
    if (!isObject(node)) return;
    found.set(pointer, node);
    for (const [keyword, held] of Object.entries(node)) {
      if (ONE.includes(keyword) && !Array.isArray(held)) visit(held, `${pointer}/${keyword}`);
      else if (keyword === 'items' || LIST.includes(keyword) || MAP.includes(keyword)) {
        for (const [name, child] of Object.entries(held ?? {})) {
          visit(child, `${pointer}/${keyword}/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`);
        }
      }
    }
  };
  visit(root, '#');
  return found;
}

export function unescaped(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}

/** What each keyword may hold. Subschemas are checked in their own turn, so only their type appears here. */
export function keywordShapes(): Map<string, Schema> {
  const subschema: Schema = { type: ['object', 'boolean'] };
  const list: Schema = { type: 'array', minItems: 1, items: subschema };
  const names: Schema = { type: 'array', items: { type: 'string' } };
  const type: Schema = { enum: ['null', 'boolean', 'object', 'array', 'number', 'integer', 'string'] };
  const counts = ['Length', 'Items', 'Properties', 'Contains'].flatMap((what) => [`min${what}`, `max${what}`]);
  const shapes: [string[], Schema][] = [
    [[...NOTES, 'const'], {}],
    [ONE, subschema],
    [LIST, list],
    [MAP, { type: 'object', additionalProperties: subschema }],
    [['items'], { anyOf: [subschema, list] }],
    [['dependencies'], { type: 'object', additionalProperties: { anyOf: [subschema, names] } }],
    [['dependentRequired'], { type: 'object', additionalProperties: names }],
    [['required'], names],
    [['type'], { anyOf: [type, { type: 'array', minItems: 1, items: type }] }],
    [['enum'], { type: 'array' }],
    [['$ref', 'pattern'], { type: 'string' }],
    [['uniqueItems'], { type: 'boolean' }],
    [['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'], { type: 'number' }],
    [['multipleOf'], { type: 'number', exclusiveMinimum: 0 }],
    [counts, { type: 'integer', minimum: 0 }],
  ];
  return new Map(shapes.flatMap(([keywords, shape]) => keywords.map((keyword) => [keyword, shape])));
}
