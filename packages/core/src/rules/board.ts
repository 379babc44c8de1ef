import { LIMITS } from '../limits.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { judgesKeysAlone, schemaFault, violationOf } from './board-schema.ts';
import { defineRule, type Rule, type RuleContext, refuse } from './rule.ts';
import { fitsBytes, isCount, isJson, isObject, list, object, optional, type Shaped, text } from './shape.ts';
import { valuesOf } from './state.ts';
import { quote } from './typed-json.ts';

export interface BoardRow {
  key: string;
  /** Absent once the key is deleted. */
  value?: unknown;
  version: number;
  by: string;
  time: number;
}

const VALUES = 'board/';
/** A deleted key keeps its version, so that a stale conditional write cannot match a new value. */
const DELETED = 'unboard/';
const SCHEMA = 'board-schema';
export const MAX_BOARD_CHANGES = 1000;

/** Without `value`, a deletion. */
const CHANGE = { name: text(LIMITS.entryBytes), value: optional(isJson), ifVersion: optional(isCount) };
export type BoardChange = Shaped<typeof CHANGE>;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that a key must not hold
const UNFIT_KEY = /[\x00-\x1f\x7f-\x9f\ud800-\udfff]|^ | $|^$/u;

function rowKey(prefix: string, key: string): string {
  if (key.length > 2 * LIMITS.boardKeyLength || [...key].length > LIMITS.boardKeyLength || UNFIT_KEY.test(key)) {
    const hint = `A key is one line of 1 to ${LIMITS.boardKeyLength} characters, with no space at either end.`;
    refuse('bad-board-key', `${quote(key)} cannot be a key on the board.`, hint, { kind: 'usage' });
  }
  return prefix + encodeURIComponent(key);
}

export const boardRow = (rows: ReadRows, key: string): BoardRow | undefined =>
  rows.get(rowKey(VALUES, key)) ?? rows.get(rowKey(DELETED, key));

export interface BoardQuery {
  /** Only keys that start with this. */
  prefix?: string;
  /** Starts past this key, which need not be on the board. */
  after?: string;
  /** All unless given. */
  limit?: number;
}

export const boardRows = (rows: ReadRows, { prefix, after, limit }: BoardQuery = {}): BoardRow[] =>
  valuesOf(
    rows.range<BoardRow>({
      prefix: prefix ? rowKey(VALUES, prefix) : VALUES,
      after: after ? rowKey(VALUES, after) : undefined,
      limit,
    }),
  );
export const boardSchemaOf = (rows: ReadRows): Record<string, unknown> | undefined => rows.get(SCHEMA);

export function checkBoardSchema(schema: unknown): void {
  const fault = schemaFault(schema);
  if (fault) refuse('bad-board-schema', `The board schema is not valid: ${fault}.`, 'See docs/format-languages.md.');
}

/** Version 0 stands for "no value", whether the key was never set or was deleted. */
function checkVersions(rows: ReadRows, changes: BoardChange[]): void {
  const conflicts = changes.flatMap(({ name: key, ifVersion }) => {
    const { value, version = 0, by = null } = boardRow(rows, key) ?? {};
    const holds = ifVersion === undefined || ifVersion === version || (ifVersion === 0 && value === undefined);
    return holds ? [] : [{ key, value: value ?? null, version, by }];
  });
  const [first] = conflicts;
  if (!first) return;
  const told = conflicts.slice(0, 5).map(({ key, value, version, by }) => {
    const json = JSON.stringify(value);
    return `${quote(key)} is at version ${version}${by ? `, written by ${by}: ${json.length > 200 ? `${json.slice(0, 200)}…` : json}` : ''}`;
  });
  refuse(
    'version-conflict',
    `${told.join('; ')}. Nothing was written.`,
    'Start from that value, and give its version.',
    {
      kind: 'conflict',
      details: { ...first, conflicts },
    },
  );
}

function write({ rows, author: by, time }: RuleContext, { name: key, value }: BoardChange): void {
  const before = boardRow(rows, key);
  if (value === undefined && before?.value === undefined) {
    refuse('not-found', `The board has no key ${quote(key)}.`, 'See `board`.');
  }
  if (value !== undefined && !fitsBytes(JSON.stringify(value), LIMITS.boardValueBytes)) {
    refuse('value-too-long', `The value of ${quote(key)} is over the limit of 64 KiB.`, 'Split it over several keys.');
  }
  const [from, to] = value === undefined ? [VALUES, DELETED] : [DELETED, VALUES];
  if (before) rows.delete(rowKey(from, key));
  rows.put(rowKey(to, key), { key, value, version: (before?.version ?? 0) + 1, by, time } satisfies BoardRow);
}

function checkAgainstSchema(rows: Rows, changes: BoardChange[]): void {
  const schema = boardSchemaOf(rows);
  if (!schema) return;
  // The rest of the board already fits, so most schemas need only see what changed and what they require.
  const keys = new Set([...changes.map(({ name }) => name), ...((schema.required as string[] | undefined) ?? [])]);
  const entries = judgesKeysAlone(schema) ? [...keys].flatMap((key) => boardRow(rows, key) ?? []) : boardRows(rows);
  const board = Object.fromEntries(entries.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value]])));
  const violation = violationOf(schema, board);
  if (!violation) return;
  const { path, keyword, message } = violation;
  const hint =
    path === '' && keyword === 'required'
      ? 'Set the required keys together, with `board patch`.'
      : 'See `board schema`.';
  refuse(
    'schema-violation',
    `The board would break its schema at ${path || 'the top'} (${keyword}): ${message}`,
    hint,
    {
      details: { ...violation },
    },
  );
}

export const BOARD_RULES: Record<string, Rule> = {
  'board-schema': defineRule(
    { schema: isObject },
    {
      rootOnly: true,
      apply({ rows, slot }, { schema }): void {
        if (slot !== 1 || boardSchemaOf(rows) || boardRows(rows).length > 0) {
          refuse('schema-fixed', 'A board gets its schema when the room is created.', 'Create another room.');
        }
        checkBoardSchema(schema);
        rows.put(SCHEMA, schema);
      },
    },
  ),
  board: defineRule(
    { changes: list(object(CHANGE), MAX_BOARD_CHANGES) },
    {
      apply(context, { changes }): void {
        if (changes.length === 0 || new Set(changes.map(({ name }) => name)).size < changes.length) {
          refuse('bad-patch', 'A patch names at least one key, and each key once.', 'Change the patch.', {
            kind: 'usage',
          });
        }
        checkVersions(context.rows, changes);
        for (const change of changes) write(context, change);
        checkAgainstSchema(context.rows, changes);
      },
    },
  ),
};
