// Exports functions only, so that the CLI's bundle can leave tweetnacl unloaded until a room is sealed.
import { hash, randomBytes } from 'node:crypto';
import ed2curve from 'ed2curve';
import nacl from 'tweetnacl';
import { RingiError } from '../errors.ts';
import { type Identity, isWeakPoint, rawPublicKey } from './keys.ts';

const NONCE_BYTES = 24;
const KEY_BYTES = 32;

export function newSecretKey(): Buffer {
  return randomBytes(KEY_BYTES);
}

/** Base64 of a random nonce and the secretbox. */
export function seal(plain: Uint8Array, key: Uint8Array): string {
  const nonce = randomBytes(NONCE_BYTES);
  return Buffer.concat([nonce, nacl.secretbox(plain, nonce, key)]).toString('base64');
}

export function unseal(sealed: string, key: Uint8Array): Uint8Array | undefined {
  const bytes = Buffer.from(sealed, 'base64');
  if (bytes.length < NONCE_BYTES || key.length !== KEY_BYTES) return undefined;
  return nacl.secretbox.open(bytes.subarray(NONCE_BYTES), bytes.subarray(0, NONCE_BYTES), key) ?? undefined;
}

/** Each file has a key of its own, so the nonce can be zero. */
export function sealFile(plain: Uint8Array, key: Uint8Array): Uint8Array {
  return nacl.secretbox(plain, new Uint8Array(NONCE_BYTES), key);
}

export function unsealFile(sealed: Uint8Array, key: Uint8Array): Uint8Array | undefined {
  if (key.length !== KEY_BYTES) return undefined;
  return nacl.secretbox.open(sealed, new Uint8Array(NONCE_BYTES), key) ?? undefined;
}

/** Converting a key takes as long as making a box, and every rotation goes over the same members. */
const boxKeys = new Map<string, Uint8Array | null>();

/** Null for a key that is no curve point, or whose small order would let anyone open its box. */
function boxKeyOf(publicKey: string): Uint8Array | null {
  const point = rawPublicKey(publicKey);
  if (!boxKeys.has(publicKey)) boxKeys.set(publicKey, isWeakPoint(point) ? null : ed2curve.convertPublicKey(point));
  return boxKeys.get(publicKey) ?? null;
}

/**
 * For each public key, base64 of a one-time X25519 key, a nonce and a box of `secret`, which must be a random key. The
 * first two derive from it, so whoever opens one box can check all the others.
 */
export function boxTo(publicKeys: Iterable<string>, secret: Uint8Array): Record<string, string> {
  const derived = hash('sha512', Buffer.concat([Buffer.from('ringi-box'), secret]), 'buffer');
  const sender = nacl.box.keyPair.fromSecretKey(derived.subarray(0, KEY_BYTES));
  const nonce = derived.subarray(KEY_BYTES, KEY_BYTES + NONCE_BYTES);
  const boxes: Record<string, string> = {};
  for (const publicKey of publicKeys) {
    // A bad key opens nothing. It must not stop the others from getting theirs.
    const recipient = boxKeyOf(publicKey) ?? sender.publicKey;
    const box = nacl.box(secret, nonce, recipient, sender.secretKey);
    boxes[publicKey] = Buffer.concat([sender.publicKey, nonce, box]).toString('base64');
  }
  return boxes;
}

/** Whether each box is the one that `boxTo` makes. */
export function allHold(boxes: Record<string, string>, secret: Uint8Array): boolean {
  return Object.entries(boxTo(Object.keys(boxes), secret)).every(([holder, box]) =>
    Buffer.from(box, 'base64').equals(Buffer.from(boxes[holder] ?? '', 'base64')),
  );
}

export function unbox(box: string, identity: Identity): Uint8Array | undefined {
  const bytes = Buffer.from(box, 'base64');
  const start = KEY_BYTES + NONCE_BYTES;
  if (bytes.length < start) return undefined;
  const secretKey = ed2curve.convertSecretKey(identity.seed());
  return (
    nacl.box.open(bytes.subarray(start), bytes.subarray(KEY_BYTES, start), bytes.subarray(0, KEY_BYTES), secretKey) ??
    undefined
  );
}

export function requireCurvePoint(publicKey: string): void {
  if (boxKeyOf(publicKey)) return;
  throw new RingiError('bad-key', 'That key is not a valid Ed25519 key.', { hint: 'Copy it again from `ringi join`.' });
}
