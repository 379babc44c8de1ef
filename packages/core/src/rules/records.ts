import { RingiError } from '../errors.ts';
import { tidy } from '../ids.ts';
import type { ReadRows } from '../replica.ts';
import { roomState } from './state.ts';

/** A counted record that is not a message, or a refused entry. */
export interface EventRow {
  id?: string;
  position: number;
  from: string;
  time: number;
  type: string;
  record?: Record<string, unknown>;
  refused?: { code: string; reason: string };
}

export const EVENTS = 'e/';
export const IDS = 'i/';
/** Apart from the others, so that readers without the room key agree on which clear records are repeats. */
export const CLEAR_IDS = 'ic/';

export const positionOfId = (rows: ReadRows, id: string): number | undefined => rows.get<number>(IDS + id);

/** The whole id of the one record that starts with what was typed. `what` names it in errors. */
export function resolveId(rows: ReadRows, typed: string, what = 'message'): string {
  const prefix = tidy(String(typed));
  if (!/^[0-9a-f]{4,32}$/.test(prefix)) {
    throw new RingiError('bad-id', `${JSON.stringify(prefix.slice(0, 80))} is not a ${what} id.`, {
      kind: 'usage',
      hint: 'Give at least the first 4 characters of an id, as `log` shows them.',
    });
  }
  if (prefix.length === 32 && positionOfId(rows, prefix) !== undefined) return prefix;
  const ids = rows.range({ prefix: IDS + prefix, limit: 5 }).map(([key]) => key.slice(IDS.length));
  const [id] = ids;
  if (!id)
    throw new RingiError('not-found', `No ${what} ${prefix} is in the room ${roomState(rows).name}.`, {
      hint: 'Look up its id with `log`, or check that this is the right room.',
    });
  if (ids.length === 1) return id;
  throw new RingiError('ambiguous-id', `More than one id starts with ${prefix}.`, {
    hint: `Type more of it: ${ids.map((each) => each.slice(0, prefix.length + 4)).join(', ')}.`,
  });
}
