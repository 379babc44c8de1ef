import { RingiError } from '../errors.ts';

/** From here on a number is printed with an exponent, and so no longer passes for exact. */
const EXPONENT_FROM = 1e21;

/** A 64-bit id has lost its last digits by the time that it is parsed, and would be stored as another id. */
export function requireExactNumbers(json: unknown): void {
  const values = new Set([json]);
  for (const value of values) {
    if (typeof value === 'object' && value) for (const member of Object.values(value)) values.add(member);
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < EXPONENT_FROM) {
      throw new RingiError('inexact-number', `A number near ${value} has more digits than JSON numbers keep here.`, {
        kind: 'usage',
        hint: 'Write it as a string, in quotes.',
      });
    }
  }
}
