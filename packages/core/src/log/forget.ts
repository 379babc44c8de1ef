import type { Replica, Rows } from '../replica.ts';
import { MESSAGES, type MessageRow } from '../rules/posts.ts';
import { CLEAR_IDS, EVENTS, type EventRow, IDS } from '../rules/records.ts';
import { refuse } from '../rules/rule.ts';
import { past, positionOf, slotOf, valuesOf } from '../rules/state.ts';
import { acceptedBatches } from './accept.ts';
import { noteAlarm } from './alarms.ts';
import { LOG_HOLDER, WANTED } from './attachments.ts';
import { decodeEntry } from './entry.ts';
import type { Log } from './log.ts';
import { despiteHiccups } from './retry.ts';
import { findContradiction } from './verify.ts';

/** A record that this machine had accepted, and that the store's history lacks. */
export interface Orphan {
  id: string;
  slot: number;
  from: string;
  time: string;
  /** A record's type; `message` for everything that is shown as one. */
  type: string;
  /** A message's text and recipients, or another record's fields. */
  record: Record<string, unknown>;
}

/** Marks that are written again as a matter of course. */
const PASSING = ['read', 'presence'];
const PAGE = 1000;

function recordsFrom({ rows }: Replica, slot: number): Orphan[] {
  const from = <T>(prefix: string): T[] =>
    valuesOf(rows.range<T>({ prefix, after: past(prefix, positionOf(slot, 0) - 1) }));
  const messages = from<MessageRow>(MESSAGES).map((row): EventRow => {
    const { to, subject, body, state, re } = row;
    return { ...row, type: 'message', record: { to, subject, body, state, re, files: row.files?.map((f) => f.path) } };
  });
  return [...messages, ...from<EventRow>(EVENTS).filter(({ type }) => !PASSING.includes(type))]
    .sort((a, b) => a.position - b.position)
    .flatMap(({ id, position, from: author, time, type, record = {} }) =>
      id ? { id, slot: slotOf(position), from: author, time: new Date(time).toISOString(), type, record } : [],
    );
}

function copyRows(from: Rows, to: Rows): void {
  for (let after: string | undefined; ; ) {
    const page = from.range({ prefix: '', after, limit: PAGE });
    for (const [key, value] of page) to.put(key, value);
    if (page.length < PAGE) return;
    after = page.at(-1)?.[0];
  }
}

function copyReplica(from: Replica, to: Replica): void {
  for (const batch of acceptedBatches(from)) {
    for (const slot of batch) {
      to.addSlot(slot);
      for (const { digest } of decodeEntry(slot.bytes)?.blobs ?? [])
        to.blobs.hold(digest, LOG_HOLDER, from.blobs.get(digest));
    }
  }
  copyRows(from.rows, to.rows);
  copyRows(from.notes, to.notes);
}

/** A cursor past the fork would skip the mail that the store has at those positions. */
function rewindNotes({ notes }: Replica, fork: number, positional: readonly string[]): void {
  const last = positionOf(fork, 0) - 1;
  for (const [key, cursor] of notes.range<number>({ prefix: 'cursor/' })) notes.put(key, Math.min(cursor, last));
  for (const prefix of [WANTED, ...positional]) for (const [key] of notes.range({ prefix })) notes.delete(key);
}

/**
 * Moves what this machine accepted into the empty replica `archive`, reads the store afresh, and returns what was
 * lost by that. Keys and the outbox stay. `positional` are the prefixes of the caller's own notes that hold positions.
 */
export async function forgetLog(log: Log, archive: Replica, positional: readonly string[] = []): Promise<Orphan[]> {
  const { replica } = log;
  const length = (log.head()?.slot ?? -1) + 1;
  const fork = await despiteHiccups(log.clock, () => findContradiction(log, log.store, length));
  if (fork?.slot === 0) {
    refuse(
      'nothing-to-take',
      `The store does not even hold the first slot of ${log.name}, so this machine's copy may be the only one.`,
      fork.kind === 'rollback'
        ? 'Write it back with `ringi repair`.'
        : 'Move it to a fresh place with `ringi hub copy`.',
    );
  }
  // In place and in one transaction, because other processes may have this replica open.
  const candidates = replica.transaction(() => {
    archive.transaction(() => copyReplica(replica, archive), { durable: true });
    const records = fork ? recordsFrom(replica, fork.slot) : [];
    if (fork) rewindNotes(replica, fork.slot, positional);
    replica.clearRows();
    replica.clearSlots();
    noteAlarm(replica, undefined);
    return records;
  });
  // If the store fails now, the list must still reach the caller. The next catch-up goes on from here.
  await log.sync().catch(() => {});
  return log.view((rows) =>
    candidates.filter(({ id }) => (rows.get(IDS + id) ?? rows.get(CLEAR_IDS + id)) === undefined),
  );
}
