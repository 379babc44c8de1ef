import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign } from 'node:crypto';
import { RingiError } from '../errors.ts';

/** Base64 of OpenSSH's wire form: the second word of an `authorized_keys` line. */
const PUBLIC_KEY = /^AAAAC3NzaC1lZDI1NTE5AAAAI[A-P][A-Za-z0-9+/]{42}$/;
const WIRE_PREFIX = Buffer.from('0000000b7373682d6564323535313900000020', 'hex');
const SECRET = /^ringi-secret-1\.([\w-]{43})\.([\w-]{43})$/;

export const isPublicKey = (value: unknown): value is string => typeof value === 'string' && PUBLIC_KEY.test(value);

/** Accepts a key alone or in an OpenSSH public key line. */
export function toPublicKey(typed: string): string {
  const key = typed.split(/\s+/).find(isPublicKey);
  if (key) return key;
  throw new RingiError('bad-key', 'That is not an Ed25519 public key.', {
    kind: 'usage',
    hint: 'Copy the whole key: 68 characters that start with AAAAC3Nza.',
  });
}

export const rawPublicKey = (publicKey: string): Buffer =>
  Buffer.from(publicKey, 'base64').subarray(WIRE_PREFIX.length);

/** Little-endian y with either sign: 0 and 1; p − 1 and all that are not reduced; the two of order 8. */
const WEAK_POINT = new RegExp(
  `^(${[
    '0[01]0{60}[08]0',
    '(e[c-f]|f.)f{60}[7f]f',
    '26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc[08]5',
    'c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03[7f]a',
  ].join('|')})`,
);

/** Whether the bytes start with a curve point of small order, or one in a second encoding. No honest signer makes one. */
export const isWeakPoint = (bytes: Buffer): boolean => WEAK_POINT.test(bytes.toString('hex', 0, 32));

export const publicKeyObject = (publicKey: string): KeyObject =>
  createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', x: rawPublicKey(publicKey).toString('base64url') },
  });

const damagedSecret = (): RingiError =>
  new RingiError('bad-secret', 'That private key is damaged.', { hint: 'Restore it from a backup.' });

/** An Ed25519 key pair. It signs entries, and opens what is boxed to its public key. */
export class Identity {
  readonly publicKey: string;
  readonly #d: string;
  readonly #x: string;
  #privateKey: KeyObject | undefined;

  private constructor(d: string, x: string) {
    this.#d = d;
    this.#x = x;
    this.publicKey = Buffer.concat([WIRE_PREFIX, Buffer.from(x, 'base64url')]).toString('base64');
  }

  static generate(): Identity {
    // Encoded as part of generating: exporting a fresh KeyObject can deadlock in Node 20's garbage collector.
    const { privateKey, publicKey } = generateKeyPairSync('ed25519', {
      privateKeyEncoding: { format: 'der', type: 'pkcs8' },
      publicKeyEncoding: { format: 'der', type: 'spki' },
    });
    return new Identity(privateKey.subarray(-32).toString('base64url'), publicKey.subarray(-32).toString('base64url'));
  }

  static fromSecret(secret: string): Identity {
    const [, d, x] = SECRET.exec(secret.trim()) ?? [];
    if (!d || !x) throw damagedSecret();
    return new Identity(d, x);
  }

  /** The one line to keep, at mode 0600. */
  exportSecret(): string {
    return `ringi-secret-1.${this.#d}.${this.#x}`;
  }

  seed(): Uint8Array {
    return Buffer.from(this.#d, 'base64url');
  }

  sign(data: Uint8Array): Buffer {
    this.#privateKey ??= this.#load();
    return sign(null, data, this.#privateKey);
  }

  #load(): KeyObject {
    const key = createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', d: this.#d, x: this.#x } });
    // With mismatched halves we would write entries that every other reader finds void.
    if (key.export({ format: 'jwk' }).x !== this.#x) throw damagedSecret();
    return key;
  }
}
