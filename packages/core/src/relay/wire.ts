import { verify } from 'node:crypto';
import { LIMITS } from '../limits.ts';
import { publicKeyObject } from '../log/keys.ts';
import type { Signal, Signer } from '../store.ts';

/** What a relay and its clients agree on. docs/relay.md describes it. */
export const RELAY = {
  /** The place that a URL without a path names. */
  defaultPlace: 'default',
  /** A request's time may be this far from the relay's. */
  skewMs: 300_000,
  batchSlots: 1000,
  /** A batch ends with the slot that takes it past this. */
  batchBytes: LIMITS.entryBytes,
  /** For JSON: a manifest, or a list of signals. */
  jsonBytes: 2 * 1024 * 1024,
  /** How long `changed` is held open. */
  waitMs: 25_000,
  /** On a page of slots that is not the last. */
  moreHeader: 'ringi-more',
} as const;

export interface Part {
  digest: string;
  size: number;
}

/** Starts the body of an append. Each entry's bytes follow it, then every attachment in order. */
export type Manifest = (Part & { label: string; signals: readonly string[]; attachments: Part[] })[];

export interface SignalList {
  signals: readonly Signal[];
}

/** The signed part of a request. */
export interface Claim {
  key: string;
  time: number;
  host: string;
  /** The id or name of the room that the key belongs to; empty for the root. */
  room: string;
  /** Of the JSON that starts the body. */
  json: Part;
}

const AUTHORIZATION =
  /^Ringi key="(AAAAC3NzaC1lZDI1NTE5AAAAI[A-P][\w+/]{42})", time="(\d{1,15})", host="([^"\s]{1,260})", room="([\w.-]{0,80})", json="(\d{1,8}):([0-9a-f]{64})", signature="([\w-]{86})"$/;

const paramsOf = ({ key, time, host, room, json }: Claim): string =>
  `key="${key}", time="${time}", host="${host}", room="${room}", json="${json.size}:${json.digest}"`;

/** What an entry's signature covers starts with "SSHSIG", so neither can stand for the other. */
const signedBytes = (method: string, target: string, claim: Claim): Buffer =>
  Buffer.from(`ringi-request/1\n${method} ${target}\n${paramsOf(claim)}\n`);

/** The `Authorization` header. `target` is the path and query from `/relay/` on. */
export function signRequest(
  { identity, room = '' }: Signer,
  method: string,
  target: string,
  fields: Omit<Claim, 'key' | 'room'>,
): string {
  const claim = { ...fields, key: identity.publicKey, room };
  const signature = identity.sign(signedBytes(method, target, claim));
  return `Ringi ${paramsOf(claim)}, signature="${signature.toString('base64url')}"`;
}

/** The claim in an `Authorization` header, if its key signed it for this request. */
export function verifyRequest(authorization: string, method: string, target: string): Claim | undefined {
  const [, key, time, host = '', room = '', size, digest = '', signature = ''] =
    AUTHORIZATION.exec(authorization) ?? [];
  if (!key) return undefined;
  const claim = { key, time: Number(time), host, room, json: { size: Number(size), digest } };
  const signed = signedBytes(method, target, claim);
  return verify(null, signed, publicKeyObject(key), Buffer.from(signature, 'base64url')) ? claim : undefined;
}

/** Each slot as a 4-byte big-endian length, then its bytes. */
export function encodeSlots(slots: readonly Uint8Array[]): Buffer<ArrayBuffer> {
  const page = Buffer.allocUnsafe(slots.reduce((sum, bytes) => sum + 4 + bytes.length, 0));
  let at = 0;
  for (const bytes of slots) {
    at = page.writeUInt32BE(bytes.length, at);
    page.set(bytes, at);
    at += bytes.length;
  }
  return page;
}

export function decodeSlots(page: Buffer): Uint8Array[] | undefined {
  const slots: Uint8Array[] = [];
  let at = 0;
  while (at + 4 <= page.length && slots.length < RELAY.batchSlots) {
    const start = at + 4;
    at = start + page.readUInt32BE(at);
    slots.push(page.subarray(start, at));
  }
  return at === page.length ? slots : undefined;
}
