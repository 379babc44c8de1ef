import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseReply } from '../../src/conversations/directive.ts';
import { strategies } from '../../src/conversations/strategies/index.ts';
import { end, memoryOf, next, plan, stage } from './support.ts';

const name = fc.constantFrom('a', 'b', 'c', 'm', 'operator', 'all', 'zed', 'constructor', '', ' @B ');
const action = fc.constantFrom('next', 'end', 'plan', 'conclude', 'remember', 'exhibit', '__proto__');
const fields = fc.dictionary(fc.constantFrom('speaker', 'tasks', 'dissent', 'memory', 'exhibit'), fc.jsonValue());
const reply = fc.oneof(
  fc.constantFrom('', ' \n', end, '!exit 1', '!kill -9 $$', "!printf '\\377\\000{'", '!yes | head -c 200000'),
  fc.string({ unit: 'binary' }).map((text) => ` ${text}`),
  name.map(next),
  fc.array(fc.record({ text: fc.string({ unit: 'binary' }), assignee: name })).map((tasks) => plan(...tasks)),
  fc.tuple(action, fields).map(([action, rest]) => JSON.stringify({ action, ...rest })),
);
const replies = fc.array(reply, { minLength: 14, maxLength: 14 });

test.each(Object.values(strategies))('$name ends within its turns, whatever the speakers print', async (strategy) => {
  const scripts = fc.record({ a: replies, b: replies, c: replies, m: replies });
  const property = fc.asyncProperty(scripts, fc.integer({ min: 1, max: 14 }), async (scripted, turns) => {
    const { convene, starts, speaker } = await stage(scripted);
    const speakers = [speaker('a', { memory: memoryOf() }), 'b', ...(strategy.name === 'review' ? [] : ['c'])];
    const conversation = await convene({ strategy, turns, speakers, moderator: strategy.moderated ? 'm' : undefined });
    expect(conversation.state).toBe('ended');
    expect(starts().length).toBeLessThanOrEqual(turns);
    expect(conversation.transcript).toHaveLength(starts().length);
  });
  await fc.assert(property, { seed: 8, numRuns: 15 });
});

test.each([
  ['Yes.\n```json\n{"action": "END"}\n```\n', { text: 'Yes.', directive: { action: 'end' } }],
  [
    'A "{" here.\r\n{"action":"next","speaker":" @Bo","direction":"say \\"}\\" \\\\"}',
    { text: 'A "{" here.', directive: { action: 'next', speaker: 'bo', direction: 'say "}" \\' } },
  ],
  ['{"action":"end"} is how one votes.', { text: '{"action":"end"} is how one votes.' }],
  ['Use {"action":"deploy"}', { text: 'Use {"action":"deploy"}' }],
  ['{"action":"next"}', { text: '{"action":"next"}' }],
])('a directive counts only when it is whole and last: %j', (said, expected) => {
  expect(parseReply(said)).toEqual(expected);
});
