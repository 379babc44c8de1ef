import type { Identity } from './log/keys.ts';

export interface NewAttachment {
  /** SHA-256 of the stored bytes, as 64 lower-case hex digits. */
  digest: string;
  size: number;
  /** Each call starts at the first byte, because a retry reads the attachment again. */
  open(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export interface NewEntry {
  /** May be empty or undecodable: a copy of a log carries its void slots too. */
  bytes: Uint8Array;
  /** One line for people who browse the store, such as a commit subject. Empty in a sealed room. */
  label: string;
  /** Signal names, `<kind>/<subject>`; both parts match `[a-z0-9]+([._-][a-z0-9]+)*`. */
  signals: readonly string[];
  attachments: readonly NewAttachment[];
}

/** A public marker of a counted transition. It has no authority. One name can appear at many slots. */
export interface Signal {
  slot: number;
  name: string;
}

export interface ReadOptions {
  /** The most slots to return, over all batches. */
  limit?: number;
  /** Ends the read early, without an error. */
  stop?: AbortSignal;
}

/** A key of this machine, and the id or name of the room that it belongs to. The root names no room. */
export interface Signer {
  identity: Identity;
  room?: string;
}

/** The keys that may have access to a log, likeliest first. */
export type Signers = (log: string) => Iterable<Signer>;

/**
 * Numbered slots of bytes in named logs. A store parses no entry, and fails with `StoreError`.
 *
 * A log's name matches `[a-z0-9]+([._-][a-z0-9]+)*`. A log that was never written reads as empty.
 */
export interface Store {
  /**
   * Puts the entry in `slot` unless that slot is taken. Of racing appends exactly one is `stored`, which means
   * durable, with its attachments readable. Callers append only at the end of what they have read.
   */
  append(log: string, slot: number, entry: NewEntry): Promise<'stored' | 'taken'>;
  /**
   * Yields the slots from `from` on, in order and in batches of bounded size, and stops at the first gap. It sees
   * every append that was `stored` before the call. A slot past `LIMITS.entryBytes` may be cut to one byte more.
   */
  read(log: string, from: number, options?: ReadOptions): AsyncIterable<Uint8Array[]>;
  /** An attachment that was appended with this slot. The caller checks the digest. */
  blob(log: string, slot: number, digest: string): Promise<AsyncIterable<Uint8Array> | undefined>;
  close(): Promise<void>;

  /** Appends to consecutive slots in few round trips. Returns how many were stored before a taken slot. */
  appendMany?(log: string, from: number, entries: readonly NewEntry[]): Promise<number>;
  /** Resolves when the log may hold a slot past `after`, or on `stop`. A hint: polling alone must be correct. */
  changed?(log: string, after: number, stop: AbortSignal): Promise<void>;
  /** Removes a log with its attachments and signals. */
  erase?(log: string): Promise<void>;
  /** For a store that admits by key, such as a relay: a hub says here where to find this machine's keys. */
  signWith?(signers: Signers): void;
  signals?: {
    list(log: string): Promise<Signal[]>;
    /** Adds markers to slots that exist. Adding one twice is harmless. */
    add(log: string, signals: readonly Signal[]): Promise<void>;
  };
}
