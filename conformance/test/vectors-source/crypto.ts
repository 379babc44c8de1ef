// The format's cryptography, written from docs/format.md on tweetnacl. It shares no code with core, and is repeatable.
import { createHash } from 'node:crypto';
import ed2curve from 'ed2curve';
import nacl from 'tweetnacl';

export const sha256 = (data) => createHash('sha256').update(data).digest();
export const base64 = (...parts) => Buffer.concat(parts).toString('base64');
export const base64url = (data) => Buffer.from(data).toString('base64url');

function sshString(data) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(data));
  return Buffer.concat([length, Buffer.from(data)]);
}

export function keyOf(name) {
  const seed = sha256(`key of ${name}`);
  const { publicKey: raw, secretKey } = nacl.sign.keyPair.fromSeed(seed);
  const wire = Buffer.concat([sshString('ssh-ed25519'), sshString(raw)]);
  return {
    raw,
    wire,
    publicKey: base64(wire),
    secret: `ringi-secret-1.${base64url(seed)}.${base64url(raw)}`,
    sign: (data) => nacl.sign.detached(data, secretKey),
  };
}

const purpose = (namespace) => Buffer.concat([namespace, '', 'sha512'].map(sshString));
const signedData = (payload, namespace = 'ringi-entry') =>
  Buffer.concat([Buffer.from('SSHSIG'), purpose(namespace), sshString(nacl.hash(Buffer.from(payload)))]);

export function armor(payload, key, { namespace = 'ringi-entry', width = 70 } = {}) {
  const signature = Buffer.concat([sshString('ssh-ed25519'), sshString(key.sign(signedData(payload, namespace)))]);
  const blob = base64(Buffer.from('SSHSIG\0\0\0\x01'), sshString(key.wire), purpose(namespace), sshString(signature));
  return wrap(blob, width);
}

function wrap(blob, width) {
  const lines = blob.replace(new RegExp(`.{1,${width}}`, 'g'), '$&\n');
  return `-----BEGIN SSH SIGNATURE-----\n${lines}-----END SSH SIGNATURE-----\n`;
}

export function split(entry) {
  const start = entry.lastIndexOf('-----BEGIN SSH SIGNATURE-----');
  const signature = entry.slice(start);
  const blob = Buffer.from(signature.split('\n').slice(1, -2).join(''), 'base64');
  return { payload: entry.slice(0, start), signature, blob, publicKey: base64(blob.subarray(14, 65)) };
}

const GROUP_ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
const numberOf = (bytes) => BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`);
const bytesOf = (number) => Buffer.from(number.toString(16).padStart(64, '0'), 'hex').reverse();
const NEUTRAL_POINT = bytesOf(1n);

function secretScalarOf(name) {
  const bits = numberOf(nacl.hash(sha256(`key of ${name}`)).subarray(0, 32));
  return (bits & (2n ** 254n - 8n)) | (2n ** 254n);
}

/** Signs with the nonce 0. The equation holds, and R is the neutral point. */
export function keyWithoutNonce(name) {
  const key = keyOf(name);
  const challenge = (data) => numberOf(nacl.hash(Buffer.concat([NEUTRAL_POINT, key.raw, data])));
  const scalar = (data) => (challenge(data) * secretScalarOf(name)) % GROUP_ORDER;
  return { ...key, sign: (data) => Buffer.concat([NEUTRAL_POINT, bytesOf(scalar(data))]) };
}

/** The neutral point as a public key: one signature fits every message. */
export const NEUTRAL_KEY = {
  wire: Buffer.concat([sshString('ssh-ed25519'), sshString(NEUTRAL_POINT)]),
  sign: () => Buffer.concat([keyOf('any').raw, bytesOf(secretScalarOf('any') % GROUP_ORDER)]),
};

/** Anyone can make this second signature from a first, so the format refuses it. */
export function withUnreducedScalar(entry) {
  const { payload, blob } = split(entry);
  const scalar = bytesOf(numberOf(blob.subarray(-32)) + GROUP_ORDER);
  return payload + wrap(base64(blob.subarray(0, -32), scalar), 70);
}

export function verifies(entry) {
  const { payload, blob } = split(entry);
  return nacl.sign.detached.verify(signedData(payload), blob.subarray(-64), blob.subarray(33, 65));
}

/** Real writers draw nonces at random. */
const nonceFor = (...parts) => sha256(Buffer.concat(parts)).subarray(0, 24);

export function seal(plain, key) {
  const nonce = nonceFor(Buffer.from(plain), key);
  return base64(nonce, nacl.secretbox(Buffer.from(plain), nonce, key));
}

export const sealFile = (plain, key) => Buffer.from(nacl.secretbox(Buffer.from(plain), new Uint8Array(24), key));

export function box(secret, holder) {
  const derived = nacl.hash(Buffer.concat([Buffer.from('ringi-box'), secret]));
  const sender = nacl.box.keyPair.fromSecretKey(derived.subarray(0, 32));
  const nonce = derived.subarray(32, 56);
  const boxed = nacl.box(secret, nonce, ed2curve.convertPublicKey(holder.raw), sender.secretKey);
  return base64(sender.publicKey, nonce, boxed);
}

export const boxes = (secret, names) =>
  Object.fromEntries(names.map(keyOf).map((holder) => [holder.publicKey, box(secret, holder)]));
