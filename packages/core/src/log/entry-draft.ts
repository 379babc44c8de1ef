import { RingiError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Head, ReadRows, Rows } from '../replica.ts';
import { applyRecord, isClearType } from '../rules/apply.ts';
import { Overlay } from '../rules/overlay.ts';
import { CLEAR_IDS, IDS } from '../rules/records.ts';
import { type EntryContext, refuse } from '../rules/rule.ts';
import { keepSignals } from '../rules/signals.ts';
import { type RoomState, roomState } from '../rules/state.ts';
import type { NewEntry } from '../store.ts';
import { attachmentsFrom } from './attachments.ts';
import { type Change, type NewRecord, recordKey, type Written } from './change.ts';
import { type BlobRef, encodeEntry, isBoundedJson, type LogRecord, SEALED_PREFIX } from './entry.ts';
import { recordId } from './hash.ts';
import type { Identity } from './keys.ts';
import { labelOf } from './label.ts';
import type { Log } from './log.ts';
import { seal } from './seal.ts';

export interface Author {
  agent: string;
  identity: Identity;
}

/** Room for the header with its attachment lines, and the signature. */
const OVERHEAD_BYTES = 96 * 1024;
const BASE64_SHARE = 3 / 4;

/** Unset fields are left behind: with them all, V8 makes the copy a dictionary, which is twice as slow to serialise. */
function keyed(record: NewRecord, key: string): LogRecord {
  const copy: LogRecord = { type: record.type, key };
  for (const name in record) if (record[name] !== undefined) copy[name] = record[name];
  return copy;
}

/** One entry being filled with changes, each tried against the rules on its own. */
export class EntryDraft {
  readonly rows: Overlay;
  readonly head: Head;
  readonly slot: number;
  readonly time: number;
  readonly state: RoomState;
  readonly blobs: Map<string, BlobRef> = new Map();
  /** It changes who may write or read, so nothing shares its entry. */
  clear = false;
  readonly #log: Log;
  readonly #author: Author;
  readonly #lines: string[] = [];
  readonly #signals: string[] = [];
  #first: LogRecord | undefined;
  #bytesLeft: number;

  constructor(log: Log, author: Author, base: ReadRows, head: Head) {
    this.#log = log;
    this.#author = author;
    this.rows = new Overlay(base);
    this.state = roomState(this.rows);
    this.head = head;
    this.slot = head.slot + 1;
    this.time = Math.floor(log.clock.now());
    this.#bytesLeft = (LIMITS.entryBytes - OVERHEAD_BYTES) * (this.state.epoch > 0 ? BASE64_SHARE : 1);
  }

  get empty(): boolean {
    return this.#lines.length === 0;
  }

  /** Throws what the rules refuse. Returns undefined when the change has to wait for the next entry. */
  add(change: Change, key: string): Written | undefined {
    if (this.clear) return undefined;
    const { rows, time, state } = this;
    const { agent: author, identity } = this.#author;
    const idOf = (index: number): string => recordId(state.id, author, recordKey(key, index));
    if (change.key !== undefined) {
      const id = idOf(0);
      if ((rows.get(IDS + id) ?? rows.get(CLEAR_IDS + id)) !== undefined) return this.#repeat(change, id);
    }
    const composed = change.compose({ rows, time, idOf, scratch: (): Rows => new Overlay(rows) });
    if (!composed[0]) return { id: undefined, repeated: false };
    const clear = isClearType(composed[0].type);
    if (!composed.every((record) => isBoundedJson(record))) {
      refuse(
        'bad-json',
        `JSON may nest ${LIMITS.jsonDepth} deep, and hold only finite numbers.`,
        'Flatten it, or attach it as a file.',
      );
    }
    const lines = composed.map((record, index) => JSON.stringify(keyed(record, recordKey(key, index))));
    const bytes = lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
    const { blobs = [] } = change;
    const fits =
      bytes <= this.#bytesLeft &&
      this.#lines.length + lines.length <= LIMITS.entryRecords &&
      this.blobs.size + blobs.length <= LIMITS.attachments;
    if (!this.empty && (clear || !fits)) return undefined;
    if (!fits)
      refuse(
        'entry-too-large',
        'That is over the limit of one entry: 4 MiB, 1,000 records, 1,000 files.',
        'Send it in parts.',
      );

    const sealed = state.epoch > 0 && !clear;
    const signals: string[] = [];
    const context: EntryContext = {
      rows,
      room: state.id,
      slot: this.slot,
      author,
      publicKey: identity.publicKey,
      time,
      sealed,
      blobs,
      signals,
    };
    // The rules judge what readers will parse, not the objects that the caller made.
    const records = lines.map((line): LogRecord => JSON.parse(line));
    const [id] = rows.attempt(() => {
      const ids = records.map((record, index) => applyRecord(context, record, this.#lines.length + index));
      if (sealed && state.blind !== undefined) throw this.#log.keys.lack(rows);
      return ids;
    });
    this.#first ??= records[0];
    this.#lines.push(...lines);
    this.#signals.push(...signals);
    this.#bytesLeft -= bytes;
    this.clear = clear;
    for (const blob of blobs) this.blobs.set(blob.digest, blob);
    return { id, repeated: false };
  }

  sign(): NewEntry {
    const { state, slot, time, rows } = this;
    const { agent: author, identity } = this.#author;
    const { epoch } = state;
    const text = this.#lines.join('\n');
    const body =
      epoch > 0 && !this.clear ? SEALED_PREFIX + seal(Buffer.from(text), this.#log.keys.current(rows)) : text;
    const blobs = [...this.blobs.values()];
    const signals = keepSignals({ rows, slot, signals: this.#signals });
    return {
      bytes: encodeEntry({ room: state.id, slot, chain: this.head.hash, author, time, epoch, blobs }, body, identity),
      label: epoch > 0 ? '' : labelOf(author, this.#first, this.#lines.length),
      signals: epoch > 0 ? [] : signals,
      attachments: attachmentsFrom(this.#log.replica, blobs),
    };
  }

  #repeat(change: Change, id: string): Written {
    if (change.matches?.(this.rows, id) ?? true) return { id, repeated: true };
    throw new RingiError(
      'key-reused',
      `The key ${JSON.stringify(change.key)} was already used for something else: ${id.slice(0, 8)}.`,
      {
        hint: 'Use a new key for new content.',
        details: { id },
      },
    );
  }
}
