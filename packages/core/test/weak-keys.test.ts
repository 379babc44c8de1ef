import nacl from 'tweetnacl';
import { expect, it } from 'vitest';
import { Identity } from '../src/index.ts';
import { boxTo, newSecretKey } from '../src/log/seal.ts';
import { roomWith } from './support.ts';

const P = 2n ** 255n - 19n;
const ORDER_8 = 2707385501144840649318225287225658788936804267575313519463743609750303402022n;
const WIRE_PREFIX = Buffer.from(Identity.generate().publicKey, 'base64').subarray(0, -32);

const WEAK_KEYS = [0n, 1n, P - 1n, P, P + 1n, ORDER_8, P - ORDER_8]
  .flatMap((y) => [y, y + 2n ** 255n])
  .map((point) => Buffer.from(point.toString(16).padStart(64, '0'), 'hex').reverse())
  .map((point) => Buffer.concat([WIRE_PREFIX, point]).toString('base64'));

it('boxes nothing to a key of small order, whose box anyone could open', () => {
  for (const box of Object.values(boxTo(WEAK_KEYS, newSecretKey()))) {
    const bytes = Buffer.from(box, 'base64');
    const knownToAll = nacl.box.before(new Uint8Array(32), newSecretKey());
    expect(nacl.box.open.after(bytes.subarray(56), bytes.subarray(32, 56), knownToAll)).toBeNull();
  }
});

it('admits no such key to a sealed room', async () => {
  const { operator } = await roomWith([], { sealed: true });
  for (const key of WEAK_KEYS)
    await expect(operator.members.admit('a', key)).rejects.toMatchObject({ code: 'bad-key' });
});
