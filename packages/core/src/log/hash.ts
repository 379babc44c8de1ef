import { hash, randomUUID } from 'node:crypto';
import { LIMITS } from '../limits.ts';

/** Stands for the room id and the chain hash in slot 0, where neither exists yet. */
export const NO_HASH: string = '0'.repeat(64);

export const sha256 = (data: Uint8Array | string): string => hash('sha256', data, 'hex');

/** An oversized slot hashes as a constant, so nobody has to download it to go on. */
const slotHash = (bytes: Uint8Array): string => (bytes.length > LIMITS.entryBytes ? NO_HASH : sha256(bytes));

export const nextChain = (chain: string, bytes: Uint8Array): string =>
  sha256(Buffer.from(chain + slotHash(bytes), 'hex'));

export const sameSlot = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length > LIMITS.entryBytes ? b.length > LIMITS.entryBytes : Buffer.compare(a, b) === 0;

export const recordId = (room: string, author: string, key: string): string =>
  sha256(`${room}\n${author}\n${key}`).slice(0, 32);

export const nonce = (): string => randomUUID();
