import { isRingiError, type RingiError } from '../errors.ts';
import type { Range, ReadRows, Rows } from '../replica.ts';
import { Overlay } from '../rules/overlay.ts';
import { updateRoom } from '../rules/state.ts';
import { alarmError, rollbackAlarm } from './alarms.ts';
import type { Change, Written } from './change.ts';
import { type Author, EntryDraft } from './entry-draft.ts';
import { nonce } from './hash.ts';
import type { Log } from './log.ts';

/** Like an overlay, with its changes kept in other rows. There, null marks a deletion. */
function spilled(base: ReadRows, spill: Rows): Rows {
  return {
    get<T>(key: string): T | undefined {
      const value = spill.get<T | null>(key);
      return value === undefined ? base.get(key) : (value ?? undefined);
    },
    range<T>(range: Range): [string, T][] {
      const merged = new Overlay(base);
      for (const [key, value] of spill.range({ ...range, limit: undefined })) merged.put(key, value ?? undefined);
      return merged.range(range);
    },
    put: (key, value): void => spill.put(key, value),
    putAll: spill.putAll?.bind(spill),
    delete: (key): void => spill.put(key, null),
  };
}

/**
 * Tries changes, one after another, on `rows`, and yields how each would end. Nothing is written to the log. With
 * empty `scratch` rows to keep their effects in, memory does not grow with their number.
 */
export function* rehearse(
  log: Log,
  author: Author,
  rows: ReadRows,
  changes: Iterable<Change>,
  scratch?: Rows,
): Generator<Written | RingiError> {
  const head = log.head();
  if (!head) throw alarmError(rollbackAlarm(0));
  const tried = scratch ? spilled(rows, scratch) : new Overlay(rows);
  // The writer rotates the key when it comes to writing.
  updateRoom(tried, { rotateAt: undefined });
  let draft = new EntryDraft(log, author, tried, head);
  const add = (change: Change, key: string): Written => {
    const written = draft.add(change, key);
    if (written) return written;
    draft.rows.writeTo(tried);
    draft = new EntryDraft(log, author, tried, { slot: draft.slot, hash: '' });
    return add(change, key);
  };
  for (const change of changes) {
    try {
      yield add(change, change.key ?? nonce());
    } catch (error) {
      if (!isRingiError(error)) throw error;
      yield error;
    }
  }
}
