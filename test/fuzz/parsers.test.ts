import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDuration } from '../../packages/app/src/typed.ts';
import { decodeInvitation, formatBudget, parseBudget } from '../../packages/core/src/index.ts';
import { decodeEntry, findForged } from '../../packages/core/src/log/entry.ts';
import { parseAuthority } from '../../packages/core/src/rules/authority.ts';
import { DEFAULT_PROFILE, parseProfile } from '../../packages/core/src/rules/profile.ts';
import { altered, damaged, orRefused, runs, vector } from './support.ts';

const entries = ['records', 'sealed'].flatMap((name) => vector(name).slots.map(({ text }) => text));

test('an entry that was damaged is void, or says exactly what was signed', async () => {
  const signed = new Set(entries.map((text) => text.slice(0, text.lastIndexOf('-----BEGIN'))));
  const outcomes = new Set();
  const property = fc.asyncProperty(fc.oneof(damaged(entries), fc.uint8Array()), async (content) => {
    const entry = decodeEntry(Buffer.from(content));
    const [forged] = await findForged([entry]);
    const outcome = !entry ? 'malformed' : forged ? 'forged' : 'signed';
    outcomes.add(outcome);
    if (outcome === 'signed') expect(signed).toContain(String(entry.payload));
  });
  await fc.assert(property, runs(3000));
  expect(outcomes).toEqual(new Set(['malformed', 'forged', 'signed']));
});

test('an invitation that was damaged is refused, or is unchanged', () => {
  const [{ text, content }] = vector('invitations').cases;
  const decode = orRefused(decodeInvitation);
  const property = fc.property(damaged([text]), (typed) => {
    expect(decode(typed) ?? content).toEqual(content);
  });
  fc.assert(property, runs(2000));
});

test.each([
  ['a profile', parseProfile, DEFAULT_PROFILE],
  ['an authority table', parseAuthority, { decide: { lead: { runs: 10, usd: 2.5 }, ana: {} } }],
])('%s is refused, or reads the same once it is in the log', (_, parse, sample) => {
  const tryParse = orRefused(parse);
  const property = fc.property(fc.oneof(altered([sample]), fc.jsonValue()), (value) => {
    const parsed = tryParse(value);
    if (parsed) expect(JSON.stringify(parse(JSON.parse(JSON.stringify(parsed))))).toBe(JSON.stringify(parsed));
  });
  fc.assert(property, runs(3000));
});

test('a budget is refused, or is positive, bounded and reads the same when shown', () => {
  const samples = ['runs=5,run-seconds=900,concurrency=1,tokens=2_000_000', 'usd=$10.50, run-usd=0.000002', 'runs=1'];
  const tryParse = orRefused(parseBudget);
  const property = fc.property(damaged(samples), (typed) => {
    const budget = tryParse(typed);
    if (!budget) return;
    expect(Object.values(budget).every((amount) => amount > 0 && amount <= 1e15)).toBe(true);
    expect(parseBudget(formatBudget(budget))).toEqual(budget);
  });
  fc.assert(property, runs(3000));
});

test('a duration is refused, or is bounded', () => {
  const tryParse = orRefused((typed) => parseDuration(typed, '--ttl'));
  const property = fc.property(damaged(['90s', '1h30m', '2.5d', '520w']), (typed) => {
    const millis = tryParse(typed) ?? 0;
    expect(Number.isInteger(millis) && millis >= 0 && millis <= 3650 * 86_400_000).toBe(true);
  });
  fc.assert(property, runs(3000));
});

test('a duration is the sum of its parts, in any letter case and spacing', () => {
  const property = fc.property(fc.nat(999), fc.nat(999), fc.constantFrom('', ' ', '\r\n'), (hours, seconds, gap) => {
    const typed = ['\ufeff', hours, 'H', seconds, 's', ''].join(gap);
    expect(parseDuration(typed, '--ttl')).toBe(hours * 3_600_000 + seconds * 1000);
  });
  fc.assert(property, runs(200));
});
