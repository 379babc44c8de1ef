import { isRingiError, isStoreError, type RingiError } from '../errors.ts';
import { tidy } from '../ids.ts';
import type { Change } from '../log/change.ts';
import { nonce } from '../log/hash.ts';
import type { Replica } from '../replica.ts';
import { storedDigest } from '../rules/files.ts';
import { NEEDS_UPGRADE } from '../rules/lifecycle.ts';
import { refuse } from '../rules/rule.ts';
import { at, ordinalOf, valuesOf } from '../rules/state.ts';
import { messageChange, type StagedDraft, stageDraft } from './draft.ts';
import { readFile, releaseFiles } from './files.ts';
import type { Room, Sent } from './room.ts';

export interface Queued {
  id: string;
  time: number;
  draft: StagedDraft;
  /** The rules turned it down when it was finally sent. It stays, with its files, until discarded. */
  refused?: { code: string; message: string; hint: string };
}

const OUTBOX = 'outbox/';

/** An answer about the message itself, as opposed to trouble that a later try may not meet. */
const isVerdict = (error: unknown): error is RingiError =>
  isRingiError(error) &&
  !isStoreError(error) &&
  !['unreachable', 'alarm'].includes(error.kind) &&
  !['busy', NEEDS_UPGRADE].includes(error.code);

/** Copies every author's waiting messages, with their files. Throws where `from` cannot be read, and keeps those before. */
export function copyOutboxes(from: Replica, to: Replica): void {
  for (const [note, queued] of from.notes.range<Queued>({ prefix: OUTBOX })) {
    const { holder = '', refs = [] } = queued.draft.files ?? {};
    to.transaction(
      () => {
        for (const digest of refs.map(storedDigest)) to.blobs.hold(digest, holder, from.blobs.get(digest));
        to.notes.put(nextNote(to, note.slice(0, note.lastIndexOf('/') + 1)), queued);
      },
      { durable: true },
    );
  }
}

function nextNote({ notes }: Replica, prefix: string): string {
  const [last] = notes.range({ prefix, reverse: true, limit: 1 });
  return at(prefix, last ? ordinalOf(last[0]) + 1 : 0);
}

export interface SendOptions {
  /** For words that nobody can type again: they stay queued through any trouble, such as denied access or an alarm. */
  keep?: boolean;
}

/** One author's messages for a remote hub, kept from before the first attempt until their verdict. */
export class Outbox {
  readonly #room: Room;
  readonly #prefix: string;
  readonly #inFlight = new Map<string, Promise<unknown>>();

  constructor(room: Room) {
    this.#room = room;
    this.#prefix = `${OUTBOX}${room.me}/`;
  }

  list(): Queued[] {
    return valuesOf(this.#notes());
  }

  async send(staged: StagedDraft, { keep = false }: SendOptions = {}): Promise<Sent> {
    const room = this.#room;
    const { replica } = room.log;
    const draft = { ...staged, key: staged.key ?? nonce() };
    const queued: Queued = { id: room.idOf(draft.key), time: room.log.clock.now(), draft };
    const note = replica.transaction(
      () => {
        const key = nextNote(replica, this.#prefix);
        replica.notes.put(key, queued);
        return key;
      },
      { durable: true },
    );
    // Earlier messages go first, in the same entry.
    for (const [earlier, waiting] of this.#notes(true))
      if (earlier < note && !waiting.refused) void this.#deliverWaiting(earlier, waiting);
    const error = await this.#deliver(note, queued);
    if (!error) return { id: queued.id, queued: false };
    const waits = isRingiError(error) && (error.kind === 'unreachable' || (keep && !isVerdict(error)));
    const failure = waits ? this.#refusalOffline(error, note) : error;
    if (!failure) return { id: queued.id, queued: true };
    this.#drop(note, queued);
    throw failure;
  }

  /** Sends what is waiting, oldest first. Trouble with the store leaves it waiting. */
  async flush(): Promise<void> {
    await Promise.all(this.#notes().map(([note, queued]) => !queued.refused && this.#deliverWaiting(note, queued)));
  }

  /** The members on this machine that have a message waiting in this room. */
  waitingAuthors(): string[] {
    const notes = this.#room.log.replica.notes.range<Queued>({ prefix: OUTBOX });
    return [...new Set(notes.flatMap(([note, { refused }]) => (refused ? [] : (note.split('/')[1] ?? []))))];
  }

  /** This and the methods below take an id or a prefix of one. */
  get(id: string): Queued {
    return this.#find(id)[1];
  }

  file(id: string, path: string): Promise<Uint8Array> {
    const file = this.get(id).draft.files?.refs.find((each) => each.path === path);
    // It is in no slot yet, but the replica holds it for as long as the message waits.
    return readFile(
      this.#room.log,
      0,
      file ?? refuse('no-such-file', 'That message has no such file.', 'See `outbox`.'),
    );
  }

  discard(id: string): Queued {
    const [note, queued] = this.#find(id);
    this.#drop(note, queued);
    return queued;
  }

  /** Tries a message again, under the same id, perhaps to other recipients. If it is refused, it stays. */
  async retry(id: string, to?: readonly string[]): Promise<Sent> {
    const [note, { id: wholeId, time, draft }] = this.#find(id);
    const { to: recipients = draft.to } = stageDraft(this.#room.log, { subject: 'recipients', to });
    const queued: Queued = { id: wholeId, time, draft: { ...draft, to: recipients } };
    this.#ifStillThere(note, queued, () => this.#room.log.replica.notes.put(note, queued));
    const error = await this.#deliver(note, queued);
    if (error && !(isRingiError(error) && error.kind === 'unreachable')) throw error;
    return { id: wholeId, queued: error !== undefined };
  }

  #find(typed: string): [string, Queued] {
    const id = tidy(typed);
    const [match, ambiguous] = this.#notes().filter(([, queued]) => id.length >= 4 && queued.id.startsWith(id));
    if (match && !ambiguous) return match;
    return refuse('not-found', `No one message ${id.slice(0, 32)} is in the outbox.`, 'See `outbox`.');
  }

  /** A mistake that this machine can already see is reported now, not queued. */
  #refusalOffline(error: RingiError, note: string): RingiError | undefined {
    if (error.code === 'outcome-unknown') return undefined;
    const waiting = this.#notes().filter(([key, queued]) => key <= note && !queued.refused);
    return this.#room.dryRun(waiting.map(([, { draft }]) => messageChange(draft, this.#room.author))).at(-1);
  }

  #notes(skipInFlight = false): [string, Queued][] {
    const after = skipInFlight ? [...this.#inFlight.keys()].at(-1)?.split(' ')[0] : undefined;
    return this.#room.log.replica.notes.range<Queued>({ prefix: this.#prefix, after });
  }

  /** Until it is signed, another process may discard it, or tell its sender that it failed. Then it must not go out. */
  #deliverWaiting(note: string, queued: Queued): Promise<unknown> {
    const change = messageChange(queued.draft, this.#room.author);
    return this.#deliver(note, queued, {
      ...change,
      compose: (composing) => (this.#isStillThere(note, queued) ? change.compose(composing) : []),
    });
  }

  /** Resolves with the error, if there is one. Two processes may both get here: the key makes that harmless. */
  #deliver(
    note: string,
    queued: Queued,
    change: Change = messageChange(queued.draft, this.#room.author),
  ): Promise<unknown> {
    const flight = `${note} ${queued.id}`;
    const delivery =
      this.#inFlight.get(flight) ??
      this.#room
        .write(change)
        .then(
          () => undefined,
          (error: unknown) => error,
        )
        .then((error) => {
          try {
            if (!error) this.#drop(note, queued);
            else if (isVerdict(error)) this.#markRefused(note, queued, error);
          } catch {
            // A full disk changes no verdict. The note stays, and the next delivery finds the same one by its key.
          }
          return error;
        })
        .finally(() => this.#inFlight.delete(flight));
    this.#inFlight.set(flight, delivery);
    return delivery;
  }

  #isStillThere(note: string, { id, time }: Queued): boolean {
    const noted = this.#room.log.replica.notes.get<Queued>(note);
    return noted?.id === id && noted.time === time;
  }

  #ifStillThere(note: string, queued: Queued, change: () => void): void {
    this.#room.log.replica.transaction(() => {
      if (this.#isStillThere(note, queued)) change();
    });
  }

  #markRefused(note: string, queued: Queued, { code, message, hint }: RingiError): void {
    this.#ifStillThere(note, queued, () =>
      this.#room.log.replica.notes.put(note, { ...queued, refused: { code, message, hint } }),
    );
  }

  #drop(note: string, queued: Queued): void {
    this.#ifStillThere(note, queued, () => {
      this.#room.log.replica.notes.delete(note);
      releaseFiles(this.#room.log, queued.draft.files);
    });
  }
}
