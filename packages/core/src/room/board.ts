import { own } from '../ids.ts';
import type { NewRecord } from '../log/change.ts';
import {
  type BoardChange,
  type BoardQuery,
  type BoardRow,
  boardRow,
  boardRows,
  boardSchemaOf,
  MAX_BOARD_CHANGES,
} from '../rules/board.ts';
import { refuse } from '../rules/rule.ts';
import { isCount, isObject } from '../rules/shape.ts';
import { quote } from '../rules/typed-json.ts';
import { requireExactNumbers } from './exact-numbers.ts';
import type { Room } from './room.ts';

export interface BoardEntry {
  key: string;
  /** Null when the key has no value. */
  value: unknown;
  /** 0 before the first write. Each write and each deletion adds 1. */
  version: number;
  exists: boolean;
  by: string | null;
  time: string | null;
}

export interface BoardWrite {
  /** Writes only if the key is at this version; 0 also means "only if it has no value". */
  ifVersion?: number;
}

const toEntry = (key: string, row: BoardRow | undefined): BoardEntry => ({
  key,
  value: row?.value ?? null,
  version: row?.version ?? 0,
  exists: row?.value !== undefined,
  by: row?.by ?? null,
  time: row ? new Date(row.time).toISOString() : null,
});

const usage = (message: string, hint: string): never => refuse('bad-patch', message, hint, { kind: 'usage' });

/** JSON values by key, shared by the room. A write that loses on its version fails with the current value. */
export class Board {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  get(key: string): BoardEntry {
    return this.#room.view((rows) => toEntry(key, boardRow(rows, key)));
  }

  list(query?: BoardQuery): BoardEntry[] {
    return this.#room.view((rows) => boardRows(rows, query).map((row) => toEntry(row.key, row)));
  }

  schema(): Record<string, unknown> | undefined {
    return this.#room.view(boardSchemaOf);
  }

  async set(key: string, value: unknown, { ifVersion }: BoardWrite = {}): Promise<BoardEntry> {
    return (await this.patch({ [key]: value }, { ifVersions: { [key]: ifVersion } }))[0] as BoardEntry;
  }

  /** Replaces the value of each key, all or none. `null` is a value like any other. */
  async patch(
    values: Record<string, unknown>,
    { ifVersions = {} }: { ifVersions?: Record<string, number | undefined> } = {},
  ): Promise<BoardEntry[]> {
    if (!isObject(values))
      usage('A patch is a JSON object of keys and their values.', 'For example: {"phase": "build"}');
    if (!isObject(ifVersions))
      usage('The versions are a JSON object of keys and numbers.', 'For example: {"phase": 2}');
    const idle = Object.keys({ ...ifVersions, ...values }).find((key) => own(values, key) === undefined);
    if (idle !== undefined)
      usage(`There is no value for ${quote(idle)}.`, 'Give it one. To remove a key, use `delete`.');
    requireExactNumbers(values);
    return this.#write(
      Object.entries(values).map(([name, value]) => ({ name, value, ifVersion: own(ifVersions, name) })),
    );
  }

  async delete(key: string, { ifVersion }: BoardWrite = {}): Promise<BoardEntry> {
    return (await this.#write([{ name: key, ifVersion }]))[0] as BoardEntry;
  }

  /** Answers with what this write made, whatever others have written since. */
  async #write(changes: BoardChange[]): Promise<BoardEntry[]> {
    if (changes.length > MAX_BOARD_CHANGES)
      usage(`A patch takes up to ${MAX_BOARD_CHANGES} keys.`, 'Send it in parts.');
    if (!changes.every(({ ifVersion = 0 }) => isCount(ifVersion)))
      usage('A version is a whole number.', 'See `board`.');
    let written: BoardEntry[] = [];
    await this.#room.write({
      compose: ({ rows, time }): NewRecord[] => {
        written = changes.map(({ name: key, value }) =>
          toEntry(key, { key, value, version: (boardRow(rows, key)?.version ?? 0) + 1, by: this.#room.me, time }),
        );
        return [{ type: 'board', changes }];
      },
    });
    return written;
  }
}
