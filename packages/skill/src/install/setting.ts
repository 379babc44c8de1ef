import type { JSONPath } from 'jsonc-parser';

export type Part = 'hooks' | 'mcp';

/** One thing that ringi puts in a host's settings. */
export interface Setting {
  /** Names it in the receipt and to the user. */
  id: string;
  part: Part;
  path: string[];
  value: unknown;
  /** Present when `path` is a list shared with others: where in that list our item is. */
  find?(list: unknown[]): JSONPath | undefined;
  /** The host needs this for anyone's entries under that key, so in a file that we began it stays while they do. */
  neededBy?: string;
}

/** What a file's own text cannot tell afterwards, so that removal gives the old bytes back. */
export interface FileReceipt {
  /** Whose file it is. The host may since have moved its settings, so the path cannot say. */
  host: string;
  /** The JSON of each value added, by setting id. */
  added: Record<string, string>;
  /** The space inside containers that were there, empty, before we filled them. */
  blanks: Record<string, string>;
  /** The text of a file that had no settings at all; `null` when there was no file. */
  bare?: string | null;
}

export interface Format {
  /** Turns a text without settings into one that `add` can extend. Other texts come back unchanged. */
  seed(text: string): string;
  valueAt(text: string, path: string[]): unknown;
  has(text: string, setting: Setting): boolean;
  add(text: string, setting: Setting, receipt: FileReceipt): string;
  remove(text: string, setting: Setting, receipt: FileReceipt): string;
}
