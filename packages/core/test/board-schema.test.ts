import { validate } from '@cfworker/json-schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgesKeysAlone, schemaFault, violationOf } from '../src/rules/board-schema.ts';

const schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'object',
  properties: { phase: { enum: ['plan', 'build'] }, tags: { type: 'array', items: { pattern: '^[a-z]+$' } } },
  patternProperties: { '^task\\.': { $ref: '#/definitions/task' } },
  additionalProperties: false,
  definitions: { task: { type: 'object', required: ['owner'], properties: { owner: { type: 'string' } } } },
};

test('a violation names its place and cause', () => {
  expect(schemaFault(schema)).toBeUndefined();
  expect(violationOf(schema, { phase: 'plan', tags: ['a'], 'task.1': { owner: 'ann' } })).toBeUndefined();
  expect(violationOf(schema, { phase: 'ship' })).toMatchObject({ path: '/phase', keyword: 'enum' });
  expect(violationOf(schema, { 'task.1': { owner: 1 } })).toMatchObject({ path: '/task.1/owner', keyword: 'type' });
  expect(violationOf(schema, { constructor: 1 })).toMatchObject({ path: '/constructor' });
  expect(violationOf(schema, { tags: ['a', 'B'] })).toEqual({
    path: '/tags/1',
    keyword: 'pattern',
    message: 'String does not match the pattern ^[a-z]+$',
  });
});

test.each([
  [[], 'JSON object'],
  [{ type: 'string' }, 'whole board'],
  [{ requried: ['a'] }, 'unknown keyword "requried"'],
  [{ properties: { a: { type: 'text' } } }, '#/properties/a/type is wrong'],
  [{ required: 'a' }, '#/required is wrong'],
  [{ properties: { a: null } }, '#/properties is wrong'],
  [{ $ref: 'other.json' }, 'must point into this schema'],
  [{ allOf: [{ $ref: '#' }] }, 'without end'],
  [{ propertyNames: { pattern: '(a)\\1' } }, 'cannot be used'],
  [{ patternProperties: { '\\p{L}': true } }, 'cannot be used'],
])('%j is no schema for a board', (broken, cause) => {
  expect(schemaFault(broken)).toContain(cause);
});

test('neither a pattern nor a branching schema can hang a reader', () => {
  const backtracks = { additionalProperties: { pattern: '^(a+)+$' }, patternProperties: { '^(b+)+$': true } };
  expect(violationOf(backtracks, { [`${'b'.repeat(99)}!`]: `${'a'.repeat(60_000)}!` })?.keyword).toBe('pattern');
  const branch = { items: { $ref: '#/additionalProperties' } };
  const nested = JSON.parse(`${'['.repeat(50)}${']'.repeat(50)}`);
  expect(violationOf({ additionalProperties: { allOf: [branch, branch] } }, { nested })?.keyword).toBe('limit');
});

test('the most failures that the limit admits still end in a verdict', () => {
  const list = Array.from({ length: 32_000 }, () => 0);
  expect(violationOf({ properties: { list: { not: { allOf: [{ contains: { type: 'string' } }] } } } }, { list })).toBe(
    undefined,
  );
});

test('answering patterns ahead changes no verdict', () => {
  const pattern = fc.constantFrom('^a', 'b$', '^[ab]+$', 'c');
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.boolean(), fc.record({ pattern }), fc.constant({ type: 'string' })),
      fc.record(
        {
          patternProperties: fc.dictionary(pattern, tie('node'), { maxKeys: 2 }),
          properties: fc.record({ ab: tie('node') }),
          additionalProperties: tie('node'),
          unevaluatedProperties: tie('node'),
          propertyNames: tie('node'),
          anyOf: fc.array(tie('node'), { minLength: 1, maxLength: 2 }),
          not: fc.record({ pattern }),
        },
        { requiredKeys: [] },
      ),
    ),
  }));
  const word = fc.constantFrom('a', 'ab', 'cb', 'x');
  const value = fc.oneof(word, fc.dictionary(word, fc.oneof(word, fc.dictionary(word, word))));
  fc.assert(
    fc.property(node, value, (child, key) => {
      const root = JSON.parse(JSON.stringify({ properties: { key: child } }));
      expect(violationOf(root, { key }) === undefined).toBe(validate({ key }, root, {}, {}).valid);
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test('only a schema that relates keys needs the whole board', () => {
  expect(judgesKeysAlone(schema)).toBe(true);
  expect(judgesKeysAlone({ dependentRequired: { a: ['b'] } })).toBe(false);
});
