import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { isRingiError } from '../../packages/core/src/index.ts';

/** RINGI_FUZZ=20 tries twenty times as many cases. */
export const runs = (count) => ({ seed: 1, numRuns: count * Number(process.env.RINGI_FUZZ ?? 1) });

export const vector = (name) =>
  JSON.parse(readFileSync(new URL(`../../conformance/vectors/${name}.json`, import.meta.url), 'utf8'));

/**
 * `parse`, but returning undefined where it refuses with a short error that names a next step. The test fails unless
 * it both takes and refuses something: a property of what is parsed holds of a parser that refuses all.
 */
export function orRefused(parse) {
  const outcomes = new Set();
  onTestFinished(() => expect(outcomes).toEqual(new Set(['parsed', 'refused'])));
  return (input) => {
    try {
      const parsed = parse(input);
      outcomes.add('parsed');
      return parsed;
    } catch (error) {
      if (!isRingiError(error)) throw error;
      expect(error.hint).not.toBe('');
      expect(error.message.length).toBeLessThan(1000);
      outcomes.add('refused');
      return undefined;
    }
  };
}

const piece = fc.oneof(
  fc.constantFrom('', '\n', '\r\n', ' ', '\ufeff', '\0', '\ud800', '=', ',', '.', '-', '0', 'e9', '9'.repeat(2000)),
  fc.string({ unit: 'binary', maxLength: 4 }),
);

/** One of the samples, with a few pieces cut out or put in. */
export const damaged = (samples) =>
  fc
    .tuple(fc.constantFrom(...samples), fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(3), piece), { maxLength: 3 }))
    .map(([sample, edits]) =>
      edits.reduce((text, [place, cut, insert]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + insert + text.slice(at + cut);
      }, sample),
    );

export const oddValue = fc.oneof(
  fc.constantFrom(undefined, null, true, '', [], {}, 0, 1, -1, 0.5, 1e15, 2 ** 53 - 1, 1e308),
  fc.constantFrom('constructor', '__proto__', 'all', 'operator', 'ana', '\ud800', '\0', '稟議', '{[*', ['ana', 'ana']),
  fc.constantFrom({ constructor: 'constructor' }, JSON.parse('{"__proto__": {"a": 1}}'), { toString: 1 }),
  fc.jsonValue({ maxDepth: 2 }),
);

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

/** A copy in which one member, at any depth, is replaced. */
export function withMember(value, place, replacement) {
  const copy = structuredClone(value);
  const paths = pathsIn(copy);
  const path = paths[place % paths.length];
  path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = replacement;
  return copy;
}

export const altered = (samples) =>
  fc.tuple(fc.constantFrom(...samples), fc.noBias(fc.nat()), oddValue).map((args) => withMember(...args));
