import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as meters from '../../packages/runner/src/turns/meters.ts';
import { spendOf } from '../../packages/runner/src/turns/spend.ts';
import { altered, damaged, runs } from './support.ts';

const usage = { input_tokens: 9, cached_input_tokens: 2, output_tokens: 3, inputTokens: 9, outputTokens: 3 };
const events = [
  {
    type: 'result',
    result: 'done',
    is_error: true,
    errors: ['x'],
    total_cost_usd: 0.5,
    modelUsage: { a: usage, b: usage },
  },
  { type: 'result', result: 'done', usage },
  { type: 'result', status: 'error', error: { message: 'x' }, stats: { total_tokens: 20, cached: 2, ...usage } },
  { type: 'item.completed', item: { type: 'agent_message', text: 'done' } },
  { type: 'turn.completed', usage },
  { type: 'message', role: 'assistant', content: 'done' },
  { type: 'error', error: { data: { message: 'x' } } },
  {
    type: 'step_finish',
    part: { cost: 0.5, tokens: { input: 9, output: 3, reasoning: 1, cache: { read: 2, write: 1 } } },
  },
];
const line = fc.oneof(
  altered(events).map((event) => JSON.stringify(event)),
  // JSON.parse reads these as Infinity, and as two figures whose sum is.
  fc
    .tuple(fc.constantFrom(...events), fc.constantFrom(':1e999', ':1e308'))
    .map(([event, huge]) => JSON.stringify(event).replace(/:\d+/g, huge)),
  damaged([...events.map((event) => JSON.stringify(event)), 'ringi-usage in=900 out=50 tokens=999 usd=0.5']),
);
const price = fc.constantFrom(undefined, { in: 0, out: 0 }, { in: 1.25, out: 10, cached: 0 });

test.each(Object.entries(meters))(
  'whatever a host prints, %s gives text and a spend that the log accepts',
  (_, meter) => {
    let reports = 0;
    const property = fc.property(fc.array(line, { maxLength: 4 }), price, (lines, given) => {
      const reading = { text: '', usage: {}, complete: false };
      for (const each of lines) meter(reading, each, 'stdout');
      expect([typeof reading.text, typeof (reading.error ?? '')]).toEqual(['string', 'string']);
      for (const amount of Object.values(spendOf(reading.usage, given))) {
        reports++;
        expect(amount).toSatisfy((value) => Number.isInteger(value) && value >= 0 && value <= 1e15);
      }
    });
    fc.assert(property, runs(1000));
    expect(reports).toBeGreaterThan(0);
  },
);
