export interface Range {
  prefix: string;
  /** Starts past this whole key, in the direction of travel. */
  after?: string;
  limit?: number;
  reverse?: boolean;
}

/** JSON values by ASCII key. A value that was read may be shared: put a changed copy, never change it in place. */
export interface ReadRows {
  get<T>(key: string): T | undefined;
  range<T>(range: Range): [key: string, value: T][];
}

export interface Rows extends ReadRows {
  put(key: string, value: unknown): void;
  delete(key: string): void;
  /** Optional: `put` for each of these distinct keys, where that is quicker. */
  putAll?(rows: [key: string, value: unknown][]): void;
}

export interface Head {
  slot: number;
  /** The chain hash over every slot up to and including this one. */
  hash: string;
}

export interface AcceptedSlot extends Head {
  bytes: Uint8Array;
  /** Its signature failed. Kept so that a rebuild checks no signature twice. */
  forged: boolean;
}

/** Attachments by digest. One stays for as long as anything holds it. */
export interface Blobs {
  size(digest: string): number | undefined;
  get(digest: string): Uint8Array | undefined;
  /** Without `bytes`, adds a holder to an attachment that is already here. */
  hold(digest: string, holder: string, bytes?: Uint8Array): void;
  release(holder: string): void;
}

/** A full-text index over numbered texts, added in rising order. A word is in lower case, with no space or punctuation. */
export interface TextIndex {
  /** The highest number added, or -1. */
  last(): number;
  add(position: number, words: readonly string[]): void;
  /** Texts that hold every word or a word that starts with it, highest number first. */
  find(words: readonly string[], limit: number): number[];
}

/** One machine's copy of one log. Processes may share it, so every change happens in `transaction`. */
export interface Replica {
  head(): Head | undefined;
  /** Up to `limit` slots from `from` on; fewer, but at least one, when they are large. */
  slots(from: number, limit: number): AcceptedSlot[];
  addSlot(slot: AcceptedSlot): void;
  /** The fold's state, which can always be rebuilt from the slots. */
  readonly rows: Rows;
  /** What only this machine knows: cursors, the outbox, alarms and room keys. */
  readonly notes: Rows;
  readonly blobs: Blobs;
  readonly text: TextIndex;
  /** Empties the rows and the text index. */
  clearRows(): void;
  clearSlots(): void;
  /** All or nothing, and alone among writers. One inside another is part of it. `durable` also survives a power cut. */
  transaction<T>(change: () => T, options?: { durable?: boolean }): T;
  /** Reads one consistent state. */
  snapshot<T>(read: () => T): T;
  /** Optional: reads all of its storage, and throws if that is damaged. */
  check?(): void;
  close(): void;
}
