import fc from 'fast-check';
import { expect, it } from 'vitest';
import { memoryReplica } from '../src/index.ts';
import { absentFrom, countAfter, indexedIn, indexMessage, senderIndex } from '../src/views/mailboxes.ts';

it('answers from its pages as a plain list would', () => {
  const messages = fc.array(fc.record({ gap: fc.integer({ min: 1, max: 3 }), toAll: fc.boolean() }), {
    maxLength: 150,
    size: 'max',
  });
  const position = fc.integer({ min: -1, max: 320 });
  const travel = fc.record(
    { after: position, limit: fc.integer({ min: 1, max: 100 }), reverse: fc.boolean() },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(messages, travel, fc.uniqueArray(position), (sent, { after, limit, reverse }, asked) => {
      const { rows } = memoryReplica();
      const index = senderIndex('a');
      let last = -1;
      const list = sent.map(({ gap, toAll }) => {
        last += gap;
        indexMessage(rows, { position: last, from: 'a', to: [toAll ? 'all' : 'b'] });
        return { position: last, toAll };
      });
      const positions = list.map((each) => each.position);

      const ahead = positions.filter((each) => after === undefined || (reverse ? each < after : each > after));
      expect(indexedIn(rows, index, { after, limit, reverse })).toEqual(
        (reverse ? ahead.reverse() : ahead).slice(0, limit),
      );
      const later = list.filter((each) => each.position > (after ?? -1));
      expect(countAfter(rows, index, after ?? -1)).toEqual([later.length, later.filter((each) => each.toAll).length]);
      expect(absentFrom(rows, index, asked)).toEqual(asked.filter((each) => !positions.includes(each)));
    }),
    { seed: 9, numRuns: 500 },
  );
});
