import type { ReadRows, Rows } from '../replica.ts';
import type { BlobRef } from './entry.ts';

export interface NewRecord {
  type: string;
  [field: string]: unknown;
}

export interface Composing {
  /** The room as it stands just before these records. */
  rows: ReadRows;
  /** The time that the entry will carry. */
  time: number;
  /** The id that the change's nth record will have. */
  idOf(index: number): string;
  /** Rows to try things on. What is written there is dropped. */
  scratch(): Rows;
}

/** Records that count together or not at all. */
export interface Change {
  /**
   * Runs again after every lost race, so it decides on the room as it then stands. It may throw a `RingiError`,
   * or return nothing when there is nothing left to do.
   */
  compose(composing: Composing): NewRecord[];
  /** Makes the change safe to repeat: once its first record counts, it is not written again. */
  key?: string;
  /** Whether the record that already counts under this key says the same. If not, the write fails. */
  matches?(rows: ReadRows, id: string): boolean;
  /** Attachments, already held in the replica. */
  blobs?: readonly BlobRef[];
}

export interface Written {
  /** The id of the first record; undefined when the change composed nothing. */
  id: string | undefined;
  /** It counted before this call. */
  repeated: boolean;
}

export const recordKey = (key: string, index: number): string => (index === 0 ? key : `${key}\n${index}`);
