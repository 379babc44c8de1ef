import type { RingiError } from '../errors.ts';
import type { Alarm } from '../log/alarms.ts';
import type { Change, Written } from '../log/change.ts';
import type { Author } from '../log/entry-draft.ts';
import { NO_HASH, recordId } from '../log/hash.ts';
import type { Log } from '../log/log.ts';
import type { Progress } from '../log/restore.ts';
import { type Verification, type VerifyOptions, verifyLog } from '../log/verify.ts';
import { Writer } from '../log/writer.ts';
import type { Head, ReadRows } from '../replica.ts';
import { type Authority, authorityOf } from '../rules/authority.ts';
import { type Profile, profileOf } from '../rules/profile.ts';
import { roomState } from '../rules/state.ts';
import { Board } from './board.ts';
import { Decisions } from './decisions.ts';
import { type Draft, messageChange, stageDraft } from './draft.ts';
import { releaseFiles } from './files.ts';
import { Mailbox } from './mailbox.ts';
import { Members } from './members.ts';
import { Messages } from './messages.ts';
import { Outbox, type SendOptions } from './outbox.ts';
import { type Repair, repairLog } from './recovery.ts';
import { Reservations } from './reservations.ts';
import { Runs } from './runs.ts';
import { checkSignals, type SignalCheck } from './signals.ts';
import { Tasks } from './tasks.ts';

export interface RoomRef {
  name: string;
  id: string;
}

export interface RoomInfo extends RoomRef {
  sealed: boolean;
  archived: boolean;
  maxMembers: number;
  created: string;
  profile: Profile;
  authority: Authority;
}

export interface Sent {
  id: string;
  /** The store could not be reached, so it waits in the outbox. */
  queued: boolean;
}

/**
 * One member's handle on a room. Writes catch up first and resolve once they are durable. Reads are synchronous and
 * answer from this machine's replica: call `sync` before them to see what other machines have written.
 */
export class Room {
  readonly name: string;
  readonly id: string;
  /** The member that this handle acts as. */
  readonly me: string;
  readonly author: Author;
  readonly log: Log;
  /** Messages go through the outbox, and read marks wait for the next entry. */
  readonly remote: boolean;
  readonly inbox: Mailbox;
  readonly outbox: Outbox;
  readonly messages: Messages = new Messages(this);
  readonly tasks: Tasks = new Tasks(this);
  readonly members: Members = new Members(this);
  readonly board: Board = new Board(this);
  readonly reservations: Reservations = new Reservations(this);
  readonly decisions: Decisions = new Decisions(this);
  readonly runs: Runs = new Runs(this);
  readonly #writer: Writer;

  constructor(ref: RoomRef, log: Log, author: Author, remote: boolean) {
    this.name = ref.name;
    this.id = ref.id;
    this.me = author.agent;
    this.author = author;
    this.log = log;
    this.remote = remote;
    this.inbox = new Mailbox(this);
    this.outbox = new Outbox(this);
    this.#writer = new Writer(log, author);
    if (remote) this.#writer.rider = this.inbox.readMark;
  }

  async send(draft: Draft, options?: SendOptions): Promise<Sent> {
    const staged = stageDraft(this.log, draft);
    if (this.remote) return this.outbox.send(staged, options);
    try {
      const { id = '' } = await this.write(messageChange(staged, this.author));
      return { id, queued: false };
    } finally {
      releaseFiles(this.log, staged.files);
    }
  }

  reply(id: string, draft: Omit<Draft, 're'>): Promise<Sent> {
    return this.send({ ...draft, re: id });
  }

  sync(): Promise<void> {
    return this.log.sync();
  }

  /** Yields now, and then whenever the room may have changed. */
  async *follow(stop?: AbortSignal): AsyncIterable<{ unreachable?: RingiError }> {
    for await (const news of this.log.follow(stop)) {
      // Whoever waits for the answer to a queued message would otherwise wait for good.
      if (this.remote && !news.unreachable && this.alarms().length === 0) await this.outbox.flush();
      yield news;
    }
  }

  info(): RoomInfo {
    return this.view((rows) => {
      const { name, id, epoch, archived = false, maxMembers, created } = roomState(rows);
      return {
        name,
        id,
        sealed: epoch > 0,
        archived,
        maxMembers,
        created: new Date(created).toISOString(),
        profile: profileOf(rows),
        authority: authorityOf(rows),
      };
    });
  }

  head(): Head {
    return this.log.head() ?? { slot: -1, hash: NO_HASH };
  }

  alarms(): Alarm[] {
    return this.log.alarms();
  }

  verify(options?: VerifyOptions): Promise<Verification> {
    return verifyLog(this.log, options);
  }

  repair(progress?: Progress): Promise<Repair> {
    return repairLog(this.log, this.author, progress);
  }

  signals(options?: { repair?: boolean }): Promise<SignalCheck> {
    return checkSignals(this.log, options);
  }

  /** The id that this member's record with this key has, or will have. */
  idOf(key: string): string {
    return recordId(this.id, this.me, key);
  }

  /** Appends records of any type. Never queued: it counts, or it fails. */
  write(change: Change): Promise<Written> {
    return this.#writer.write(change);
  }

  /** Each change's refusal, if they were written in this order on the room as this machine knows it. */
  dryRun(changes: Iterable<Change>): (RingiError | undefined)[] {
    return this.#writer.dryRun(changes);
  }

  view<T>(read: (rows: ReadRows) => T): T {
    return this.log.view(read);
  }
}
