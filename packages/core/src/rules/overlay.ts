import type { Range, ReadRows, Rows } from '../replica.ts';

export const inRange = (key: string, { prefix, after, reverse }: Range): boolean =>
  key.startsWith(prefix) && (after === undefined || (reverse ? key < after : key > after));

/** Changes held over other rows. Dropping it is a dry run; `attempt` makes a step all or nothing. */
export class Overlay implements Rows {
  readonly #base: ReadRows;
  readonly #read = new Map<string, unknown>();
  /** `undefined` marks a deletion. */
  readonly #written = new Map<string, unknown>();
  #undo: { key: string; existed: boolean; value: unknown }[] | undefined;

  constructor(base: ReadRows) {
    this.#base = base;
  }

  get<T>(key: string): T | undefined {
    const written = this.#written.get(key);
    if (written !== undefined || this.#written.has(key)) return written as T | undefined;
    let value = this.#read.get(key);
    if (value === undefined) {
      value = this.#base.get(key);
      if (value !== undefined) this.#read.set(key, value);
    }
    return value as T | undefined;
  }

  put(key: string, value: unknown): void {
    this.#undo?.push({ key, existed: this.#written.has(key), value: this.#written.get(key) });
    this.#written.set(key, value);
  }

  delete(key: string): void {
    this.put(key, undefined);
  }

  range<T>(range: Range): [string, T][] {
    const changed: string[] = [];
    for (const key of this.#written.keys()) if (inRange(key, range)) changed.push(key);
    if (changed.length === 0) return this.#base.range(range);
    const { limit, reverse } = range;
    const merged = new Map(this.#base.range<T | undefined>({ ...range, limit: limit && limit + changed.length }));
    for (const key of changed) merged.set(key, this.#written.get(key) as T | undefined);
    const rows = [...merged].filter((row): row is [string, T] => row[1] !== undefined);
    return rows.sort(([a], [b]) => (a < b === !reverse ? -1 : 1)).slice(0, limit);
  }

  /** Undoes what `step` wrote if it throws. */
  attempt<T>(step: () => T): T {
    this.#undo = [];
    try {
      return step();
    } catch (error) {
      for (const { key, existed, value } of this.#undo.reverse()) {
        if (existed) this.#written.set(key, value);
        else this.#written.delete(key);
      }
      throw error;
    } finally {
      this.#undo = undefined;
    }
  }

  writeTo(rows: Rows): void {
    const kept: [string, unknown][] = [];
    for (const row of this.#written) {
      if (row[1] === undefined) rows.delete(row[0]);
      else kept.push(row);
    }
    if (rows.putAll) rows.putAll(kept);
    else for (const [key, value] of kept) rows.put(key, value);
  }
}
