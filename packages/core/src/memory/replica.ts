import sortedBtree from 'sorted-btree';
import type { AcceptedSlot, Blobs, Head, Range, Replica, Rows, TextIndex } from '../replica.ts';
import { inRange } from '../rules/overlay.ts';

type Tree<K, V> = sortedBtree.default<K, V>;
const BTree = sortedBtree.default;

/** Every tree clones in constant time, which is how a transaction is undone. */
interface State {
  slots: Tree<number, AcceptedSlot>;
  rows: Tree<string, string>;
  notes: Tree<string, string>;
  blobs: Tree<string, { bytes: Uint8Array; holders: readonly string[] }>;
  words: Tree<number, string[]>;
}

function rowsIn(tree: () => Tree<string, string>): Rows {
  return {
    get<T>(key: string): T | undefined {
      const json = tree().get(key);
      return json === undefined ? undefined : JSON.parse(json);
    },
    put: (key, value): void => void tree().set(key, JSON.stringify(value)),
    delete: (key): void => void tree().delete(key),
    range<T>(range: Range): [string, T][] {
      const { prefix, after, limit = Number.POSITIVE_INFINITY, reverse } = range;
      const end = `${prefix}\x7f`;
      const pairs = reverse
        ? tree().entriesReversed(after !== undefined && after < end ? after : end)
        : tree().entries(after !== undefined && after > prefix ? after : prefix);
      const found: [string, T][] = [];
      for (const [key, json] of pairs) {
        if (key === after) continue;
        if (found.length >= limit || !inRange(key, range)) break;
        found.push([key, JSON.parse(json)]);
      }
      return found;
    },
  };
}

function blobsIn(tree: () => State['blobs']): Blobs {
  return {
    size: (digest): number | undefined => tree().get(digest)?.bytes.length,
    get: (digest): Uint8Array | undefined => tree().get(digest)?.bytes,
    hold(digest, holder, given): void {
      const { bytes = given && Buffer.from(given), holders = [] } = tree().get(digest) ?? {};
      if (bytes && !holders.includes(holder)) tree().set(digest, { bytes, holders: [...holders, holder] });
    },
    release(holder): void {
      tree().editAll((_digest, blob) => {
        if (!blob.holders.includes(holder)) return undefined;
        const holders = blob.holders.filter((each) => each !== holder);
        return holders.length === 0 ? { delete: true } : { value: { ...blob, holders } };
      });
    },
  };
}

function textIn(tree: () => State['words']): TextIndex {
  return {
    last: (): number => tree().maxKey() ?? -1,
    add: (position, words): void => void tree().set(position, [...words]),
    find(wanted, limit): number[] {
      const found: number[] = [];
      for (const [position, words] of tree().entriesReversed()) {
        if (found.length >= limit) break;
        if (wanted.every((start) => words.some((word) => word.startsWith(start)))) found.push(position);
      }
      return found;
    },
  };
}

/** A replica that lasts as long as the process. */
export function memoryReplica(): Replica {
  let state: State = {
    slots: new BTree(),
    rows: new BTree(),
    notes: new BTree(),
    blobs: new BTree(),
    words: new BTree(),
  };
  return {
    head(): Head | undefined {
      const last = state.slots.get(state.slots.size - 1);
      return last && { slot: last.slot, hash: last.hash };
    },
    slots: (from, limit): AcceptedSlot[] => state.slots.getRange(from, from + limit).map(([, slot]) => slot),
    addSlot: (slot): void => void state.slots.set(slot.slot, slot),
    rows: rowsIn(() => state.rows),
    notes: rowsIn(() => state.notes),
    blobs: blobsIn(() => state.blobs),
    text: textIn(() => state.words),
    clearRows(): void {
      state.rows.clear();
      state.words.clear();
    },
    clearSlots: (): void => state.slots.clear(),
    transaction<T>(change: () => T): T {
      const before = state;
      const { slots, rows, notes, blobs, words } = state;
      state = {
        slots: slots.clone(),
        rows: rows.clone(),
        notes: notes.clone(),
        blobs: blobs.clone(),
        words: words.clone(),
      };
      try {
        return change();
      } catch (error) {
        state = before;
        throw error;
      }
    },
    snapshot: <T>(read: () => T): T => read(),
    close(): void {},
  };
}
