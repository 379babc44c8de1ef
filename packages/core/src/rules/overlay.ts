import type { Range, ReadRows, Rows } from '../replica.ts';

export const inRange = (key: string, { prefix, after, reverse }: Range): boolean =>
  key.startsWith(prefix) && (after === undefined || (reverse ? key < after : key > after));

const DELETED = Symbol('deleted');

/** Changes held over other rows. Dropping it is a dry run; `attempt` makes a step all or nothing. */
export class Overlay implements Rows {
  readonly #base: ReadRows;
  readonly #read = new Map<string, unknown>();
  readonly #written = new Map<string, unknown>();
  #undo: [key: string, before: unknown][] | undefined;

  constructor(base: ReadRows) {
    this.#base = base;
  }

  get<T>(key: string): T | undefined {
    const written = this.#written.get(key);
    if (written !== undefined) return written === DELETED ? undefined : (written as T);
    let value = this.#read.get(key);
    if (value === undefined) {
      value = this.#base.get(key);
      if (value !== undefined) this.#read.set(key, value);
    }
    return value as T | undefined;
  }

  put(key: string, value: unknown): void {
    this.#undo?.push([key, this.#written.get(key)]);
    this.#written.set(key, value === undefined ? DELETED : value);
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
    for (const key of changed) merged.set(key, this.get<T>(key));
    const rows = [...merged].filter((row): row is [string, T] => row[1] !== undefined);
    return rows.sort(([a], [b]) => (a < b === !reverse ? -1 : 1)).slice(0, limit);
  }

  /** Undoes what `step` wrote if it throws. */
  attempt<T>(step: () => T): T {
    this.#undo = [];
    try {
      return step();
    } catch (error) {
      for (const [key, before] of this.#undo.reverse()) {
        if (before === undefined) this.#written.delete(key);
        else this.#written.set(key, before);
      }
      throw error;
    } finally {
      this.#undo = undefined;
    }
  }

  writeTo(rows: Rows): void {
    const kept: [string, unknown][] = [];
    for (const row of this.#written) {
      if (row[1] === DELETED) rows.delete(row[0]);
      else kept.push(row);
    }
    if (rows.putAll) rows.putAll(kept);
    else for (const [key, value] of kept) rows.put(key, value);
  }
}
