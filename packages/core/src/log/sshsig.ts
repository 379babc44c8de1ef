import { hash, type KeyObject, verify } from 'node:crypto';
import { type Identity, isPublicKey, isWeakPoint, publicKeyObject, rawPublicKey } from './keys.ts';

export const ARMOR_BEGIN = '-----BEGIN SSH SIGNATURE-----\n';
const ARMOR_END = '-----END SSH SIGNATURE-----\n';
const KEY_BYTES = 51;
const SIGNATURE_BYTES = 64;
const CACHED_KEYS = 2048;

export interface Signature {
  publicKey: string;
  bytes: Buffer;
}

/** Node accepts these or not by its version, and all readers must reach one verdict. */
const isWeak = ({ publicKey, bytes }: Signature): boolean => isWeakPoint(bytes) || isWeakPoint(rawPublicKey(publicKey));

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const sshString = (text: string): Buffer => Buffer.concat([uint32(text.length), Buffer.from(text)]);

/** OpenSSH's SSHSIG framing of Ed25519 over SHA-512 in one namespace, as `ssh-keygen -Y` reads and writes it. */
export class SshSig {
  readonly #signedPrefix: string;
  readonly #beforeKey: Buffer;
  readonly #afterKey: Buffer;
  readonly #keys = new Map<string, KeyObject>();

  constructor(namespace: string) {
    const magic = Buffer.from('SSHSIG');
    const purpose = Buffer.concat([namespace, '', 'sha512'].map(sshString));
    this.#signedPrefix = Buffer.concat([magic, purpose, uint32(64)]).toString('binary');
    this.#beforeKey = Buffer.concat([magic, uint32(1), uint32(KEY_BYTES)]);
    this.#afterKey = Buffer.concat([purpose, uint32(83), sshString('ssh-ed25519'), uint32(SIGNATURE_BYTES)]);
  }

  /** Returns the armoured signature. */
  sign(payload: Uint8Array | string, identity: Identity): string {
    const key = Buffer.from(identity.publicKey, 'base64');
    const blob = Buffer.concat([this.#beforeKey, key, this.#afterKey, identity.sign(this.#signedData(payload))]);
    return ARMOR_BEGIN + blob.toString('base64').replace(/.{1,70}/g, '$&\n') + ARMOR_END;
  }

  parse(armor: string): Signature | undefined {
    if (armor.length > 1024 || !armor.startsWith(ARMOR_BEGIN) || !armor.endsWith(ARMOR_END)) return undefined;
    const body = armor.slice(ARMOR_BEGIN.length, -ARMOR_END.length);
    const blob = Buffer.from(body, 'base64');
    // Node reads sloppy base64 that `ssh-keygen` refuses.
    if (!body.endsWith('\n') || blob.toString('base64') !== body.replaceAll('\n', '')) return undefined;
    const keyStart = this.#beforeKey.length;
    const keyEnd = keyStart + KEY_BYTES;
    const signatureStart = keyEnd + this.#afterKey.length;
    if (blob.length !== signatureStart + SIGNATURE_BYTES) return undefined;
    if (this.#beforeKey.compare(blob, 0, keyStart) || this.#afterKey.compare(blob, keyEnd, signatureStart))
      return undefined;
    const publicKey = blob.toString('base64', keyStart, keyEnd);
    return isPublicKey(publicKey) ? { publicKey, bytes: blob.subarray(signatureStart) } : undefined;
  }

  verify(payload: Uint8Array | string, signature: Signature): boolean {
    if (isWeak(signature)) return false;
    return verify(null, this.#signedData(payload), this.#key(signature.publicKey), signature.bytes);
  }

  /** Runs on the thread pool, so many at once use every core. */
  verifyInPool(payload: Uint8Array, signature: Signature): Promise<boolean> {
    if (isWeak(signature)) return Promise.resolve(false);
    return new Promise((resolve, reject) => {
      verify(null, this.#signedData(payload), this.#key(signature.publicKey), signature.bytes, (error, valid) =>
        error ? reject(error) : resolve(valid),
      );
    });
  }

  #signedData(payload: Uint8Array | string): Buffer {
    // As text, the digest needs no memory of its own outside V8, which costs more than the hash.
    return Buffer.from(this.#signedPrefix + hash('sha512', payload, 'binary'), 'binary');
  }

  #key(publicKey: string): KeyObject {
    let key = this.#keys.get(publicKey);
    if (!key) {
      if (this.#keys.size >= CACHED_KEYS) this.#keys.clear();
      key = publicKeyObject(publicKey);
      this.#keys.set(publicKey, key);
    }
    return key;
  }
}
