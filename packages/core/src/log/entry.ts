import { isUtf8 } from 'node:buffer';
import { isId } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import { fromCanonicalBase64 } from './base64.ts';
import type { Identity } from './keys.ts';
import { ARMOR_BEGIN, type Signed, SshSig } from './sshsig.ts';

export interface BlobRef {
  digest: string;
  size: number;
}

export interface Header {
  room: string;
  slot: number;
  /** The chain hash over all earlier slots. */
  chain: string;
  author: string;
  /** Milliseconds since 1970, by the author's clock. */
  time: number;
  /** The room key in force; 0 in a plain room. */
  epoch: number;
  blobs: readonly BlobRef[];
}

export interface LogRecord {
  type: string;
  /** With the room and the author, this makes the record's id. */
  key: string;
  [field: string]: unknown;
}

/** Well-formed, but not yet judged: its signature may still be wrong. */
export interface Entry extends Header, Signed {
  /** The records, or in a sealed entry the base64 of their secretbox. */
  content: LogRecord[] | string;
}

export const SEALED_PREFIX = 'sealed ';
const signatures = new SshSig('ringi-entry');
const HEADER =
  /^ringi-entry\/1\nroom ([0-9a-f]{64})\nslot (0|[1-9]\d{0,9})\nchain ([0-9a-f]{64})\nauthor (.{1,64})\ntime (\d{4}-.{19})\nepoch (0|[1-9]\d{0,9})\n((?:blob [0-9a-f]{64} (?:0|[1-9]\d{0,8})\n){0,1000})\n/;
const BEFORE_ARMOR = Buffer.from(`\n${ARMOR_BEGIN}`);

/** `body` is one JSON record a line, or one sealed line. */
export function encodeEntry(header: Header, body: string, identity: Identity): Buffer {
  const { room, slot, chain, author, time, epoch } = header;
  const blobs = header.blobs.map(({ digest, size }) => `blob ${digest} ${size}\n`).join('');
  const payload = Buffer.from(
    `ringi-entry/1\nroom ${room}\nslot ${slot}\nchain ${chain}\nauthor ${author}\n` +
      `time ${new Date(time).toISOString()}\nepoch ${epoch}\n${blobs}\n${body}\n`,
  );
  return Buffer.concat([payload, Buffer.from(signatures.sign(payload, identity))]);
}

/** A slot's signature and the bytes that it covers, whatever those say. */
export function splitSignature(slot: Uint8Array): (Signed & { payload: Buffer }) | undefined {
  if (slot.length > LIMITS.entryBytes) return undefined;
  const bytes = Buffer.isBuffer(slot) ? slot : Buffer.from(slot.buffer, slot.byteOffset, slot.length);
  const end = bytes.lastIndexOf(BEFORE_ARMOR) + 1;
  const signature = end > 0 && signatures.parse(bytes.toString('latin1', end));
  return signature ? { payload: bytes.subarray(0, end), signature } : undefined;
}

export function decodeEntry(bytes: Uint8Array): Entry | undefined {
  const signed = splitSignature(bytes);
  if (!signed || !isUtf8(signed.payload)) return undefined;
  const { payload, signature } = signed;
  const text = payload.toString();
  const match = HEADER.exec(text);
  const bodyEnd = text.length - 1;
  if (!match || bodyEnd <= match[0].length) return undefined;
  const [header, room = '', slot, chain = '', author, isoTime = '', epoch, blobLines] = match;
  const time = Date.parse(isoTime);
  if (!isId(author) || Number.isNaN(time) || new Date(time).toISOString() !== isoTime) return undefined;
  const content = decodeBody(text.slice(header.length, bodyEnd));
  const blobs = blobLines ? blobLines.trimEnd().split('\n').map(decodeBlobLine) : [];
  if (!content || blobs.some((blob) => blob.size > LIMITS.blobBytes)) return undefined;
  return { room, slot: Number(slot), chain, author, time, epoch: Number(epoch), blobs, content, payload, signature };
}

const decodeBlobLine = (line: string): BlobRef => ({ digest: line.slice(5, 69), size: Number(line.slice(70)) });

function decodeBody(body: string): Entry['content'] | undefined {
  if (!body.startsWith(SEALED_PREFIX)) return decodeRecords(body);
  const sealed = body.slice(SEALED_PREFIX.length);
  return fromCanonicalBase64(sealed)?.length ? sealed : undefined;
}

export function decodeRecords(body: string): LogRecord[] | undefined {
  const lines = body.split('\n', LIMITS.entryRecords + 1);
  if (lines.length > LIMITS.entryRecords) return undefined;
  let records: (LogRecord | null)[];
  try {
    records = lines.map((line) => JSON.parse(line));
  } catch {
    return undefined;
  }
  const sound = (record: LogRecord | null): record is LogRecord =>
    typeof record?.type === 'string' && typeof record.key === 'string' && isBoundedJson(record);
  return records.every(sound) ? records : undefined;
}

/** Within the nesting limit, and free of numbers such as 1e999, which would not survive being stored as a row. */
export function isBoundedJson(value: unknown, depth: number = LIMITS.jsonDepth): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  if (depth === 0) return false;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof item !== 'string' && !isBoundedJson(item, depth - 1)) return false;
  }
  return true;
}

/** For each entry, whether its signature fails against the key that it names. Whose key that is, the judge decides. */
export async function findForged(entries: readonly (Signed | undefined)[]): Promise<boolean[]> {
  const valid = await signatures.verifyAll(entries);
  return entries.map((entry, index) => !!entry && !valid[index]);
}
