import { hash, type KeyObject, verify } from 'node:crypto';
import { fromCanonicalBase64 } from './base64.ts';
import { type Identity, isPublicKey, isWeakPoint, publicKeyObject, rawPublicKey } from './keys.ts';

export const ARMOR_BEGIN = '-----BEGIN SSH SIGNATURE-----\n';
const ARMOR_END = '-----END SSH SIGNATURE-----\n';
const KEY_BYTES = 51;
const SIGNATURE_BYTES = 64;
const CACHED_KEYS = 2048;
/** Below this many, handing signatures to other threads costs more than it saves. */
const POOL_THRESHOLD = 8;

export interface Signature {
  publicKey: string;
  bytes: Buffer;
}

export interface Signed {
  payload: Uint8Array;
  signature: Signature;
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const sshString = (text: string): Buffer => Buffer.concat([uint32(text.length), Buffer.from(text)]);

/** The bytes that are the same in every signature of one namespace. */
interface Framing {
  signedPrefix: string;
  beforeKey: Buffer;
  afterKey: Buffer;
}

function framingOf(namespace: string): Framing {
  const magic = Buffer.from('SSHSIG');
  const purpose = Buffer.concat([namespace, '', 'sha512'].map(sshString));
  return {
    signedPrefix: Buffer.concat([magic, purpose, uint32(64)]).toString('binary'),
    beforeKey: Buffer.concat([magic, uint32(1), uint32(KEY_BYTES)]),
    afterKey: Buffer.concat([purpose, uint32(83), sshString('ssh-ed25519'), uint32(SIGNATURE_BYTES)]),
  };
}

/** OpenSSH's SSHSIG framing of Ed25519 over SHA-512 in one namespace, as `ssh-keygen -Y` reads and writes it. */
export class SshSig {
  readonly #namespace: string;
  readonly #keys = new Map<string, KeyObject>();
  #built: Framing | undefined;

  constructor(namespace: string) {
    this.#namespace = namespace;
  }

  /** Built on first use, which a command that only reads never makes. */
  get #framing(): Framing {
    this.#built ??= framingOf(this.#namespace);
    return this.#built;
  }

  /** Returns the armoured signature. */
  sign(payload: Uint8Array | string, identity: Identity): string {
    const { beforeKey, afterKey } = this.#framing;
    const key = Buffer.from(identity.publicKey, 'base64');
    const blob = Buffer.concat([beforeKey, key, afterKey, identity.sign(this.#signedData(payload))]);
    return ARMOR_BEGIN + blob.toString('base64').replace(/.{1,70}/g, '$&\n') + ARMOR_END;
  }

  parse(armor: string): Signature | undefined {
    if (armor.length > 1024 || !armor.startsWith(ARMOR_BEGIN) || !armor.endsWith(ARMOR_END)) return undefined;
    const body = armor.slice(ARMOR_BEGIN.length, -ARMOR_END.length);
    // `ssh-keygen` refuses any other spelling.
    const blob = fromCanonicalBase64(body.replaceAll('\n', ''));
    if (!blob || !body.endsWith('\n')) return undefined;
    const { beforeKey, afterKey } = this.#framing;
    const keyStart = beforeKey.length;
    const keyEnd = keyStart + KEY_BYTES;
    const signatureStart = keyEnd + afterKey.length;
    if (blob.length !== signatureStart + SIGNATURE_BYTES) return undefined;
    if (beforeKey.compare(blob, 0, keyStart) || afterKey.compare(blob, keyEnd, signatureStart)) return undefined;
    const publicKey = blob.toString('base64', keyStart, keyEnd);
    return isPublicKey(publicKey) ? { publicKey, bytes: blob.subarray(signatureStart) } : undefined;
  }

  verify(payload: Uint8Array | string, signature: Signature): boolean {
    const key = this.#keyFor(signature);
    return key !== undefined && verify(null, this.#signedData(payload), key, signature.bytes);
  }

  /** Whether each signature holds; one that is missing does not. Many are checked on the thread pool, on every core. */
  async verifyAll(all: readonly (Signed | undefined)[]): Promise<boolean[]> {
    if (all.length < POOL_THRESHOLD) return all.map((each) => !!each && this.verify(each.payload, each.signature));
    const valid = all.map(() => false);
    return new Promise((resolve, reject) => {
      let pending = 0;
      for (const [index, each] of all.entries()) {
        const key = each && this.#keyFor(each.signature);
        if (!key) continue;
        pending++;
        verify(null, this.#signedData(each.payload), key, each.signature.bytes, (error, holds) => {
          valid[index] = holds;
          if (error) reject(error);
          else if (--pending === 0) resolve(valid);
        });
      }
      if (pending === 0) resolve(valid);
    });
  }

  #signedData(payload: Uint8Array | string): Buffer {
    // As text, the digest needs no memory of its own outside V8, which costs more than the hash.
    return Buffer.from(this.#framing.signedPrefix + hash('sha512', payload, 'binary'), 'binary');
  }

  /** None where a point is weak: Node accepts those or not by its version, and all readers must reach one verdict. */
  #keyFor({ publicKey, bytes }: Signature): KeyObject | undefined {
    if (isWeakPoint(bytes)) return undefined;
    let key = this.#keys.get(publicKey);
    if (key || isWeakPoint(rawPublicKey(publicKey))) return key;
    if (this.#keys.size >= CACHED_KEYS) this.#keys.clear();
    key = publicKeyObject(publicKey);
    this.#keys.set(publicKey, key);
    return key;
  }
}
