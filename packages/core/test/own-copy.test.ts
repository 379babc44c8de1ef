import { expect, it } from 'vitest';
import { memoryReplica } from '../src/index.ts';
import { NO_HASH, nextChain } from '../src/log/hash.ts';
import { OwnCopyCheck } from '../src/log/own-copy.ts';
import { roomWith } from './support.ts';

const edited = (bytes, from, to) => Buffer.from(Buffer.from(bytes).toString().replace(from, to));

/** Checks a copy of a room's slots with some changed, and their chain hashes made to fit. */
async function checked(changes) {
  const { a } = await roomWith(['a']);
  for (let n = 0; n < 20; n++) await a.send({ subject: `m${n}` });
  await a.send({ subject: 'with a file', files: [{ path: 'f', bytes: Buffer.from('x') }] });
  const copy = memoryReplica();
  let hash = NO_HASH;
  for (const accepted of a.log.replica.slots(0, 100)) {
    const slot = { ...accepted, ...changes[accepted.slot]?.(accepted.bytes) };
    hash = nextChain(hash, slot.bytes);
    copy.addSlot({ ...slot, hash });
  }
  const check = new OwnCopyCheck();
  await check.add(copy.slots(0, 12));
  await check.add(copy.slots(0, 15));
  await check.finish(copy);
  return { damaged: check.damaged, attached: [...check.attached.keys()], last: copy.head().slot };
}

it('finds slots whose signature is not as noted, once each, also when a read starts again', async () => {
  const { damaged } = await checked({
    5: (bytes) => ({ bytes: edited(bytes, '"m', '"x') }),
    18: () => ({ forged: true }),
    19: () => ({ bytes: Buffer.from('garbage'), forged: true }),
  });
  expect(damaged).toEqual([5, 18, 19]);
});

it('passes slots that were rightly found forged or undecodable, and notes attachments', async () => {
  const { damaged, attached, last } = await checked({
    5: (bytes) => ({ bytes: edited(bytes, '"m', '"x'), forged: true }),
    6: (bytes) => ({ bytes: edited(bytes, '{', '[') }),
    7: () => ({ bytes: Buffer.from('garbage') }),
  });
  expect({ damaged, attached }).toEqual({ damaged: [], attached: [last] });
});
