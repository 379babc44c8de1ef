import { isRingiError } from '../errors.ts';
import type { Change, NewRecord } from '../log/change.ts';
import type { ReadRows } from '../replica.ts';
import { readMarkOf } from '../rules/marks.ts';
import { countUnread, mailOf, messagesAt, type Unread } from '../views/inbox.ts';
import { type Message, toMessage } from '../views/message.ts';
import { answerPings } from './pings.ts';
import type { Room } from './room.ts';

export interface InboxQuery {
  /** 20 unless given; 0 means all. */
  limit?: number;
  /** The newest mail, shown before or not. */
  all?: boolean;
  /** Only mail that names this member, not mail to everyone. */
  named?: boolean;
  /** Reads on from this position instead of from the cursor. */
  after?: number;
}

export interface Inbox {
  messages: Message[];
  /** How many more there are. */
  rest: number;
}

const cursorNote = (agent: string): string => `cursor/${agent}`;

/** Reading goes on where writing cannot: in an archived room, under an alarm, after a removal. */
function unlessRefusal(error: unknown): void {
  if (!isRingiError(error)) throw error;
}

export const pageSize = (limit = 20): number => (limit === 0 ? Number.POSITIVE_INFINITY : limit);

/** One member's mail. Reading moves nothing: call `markShown` once the mail has really been shown. */
export class Mailbox {
  readonly #room: Room;
  /** Brings the log's read mark up to this machine's cursor. */
  readonly readMark: Change;

  constructor(room: Room) {
    this.#room = room;
    this.readMark = {
      compose: ({ rows }): NewRecord[] => {
        const through = this.#notedCursor();
        return through >= 0 && through > readMarkOf(rows, room.me) ? [{ type: 'read', through }] : [];
      },
    };
  }

  /** The position of the last message that was shown, or -1. */
  cursor(): number {
    return this.#room.view((rows) => this.#cursor(rows));
  }

  unread(after?: number): Unread {
    return this.#room.view((rows) => countUnread(rows, this.#room.me, after ?? this.#cursor(rows)));
  }

  /** What another member has not been shown, as far as this machine knows. */
  unreadBy(agent: string): Unread {
    return this.#room.view((rows) => countUnread(rows, agent, this.#cursor(rows, agent)));
  }

  read({ limit, all, named, after }: InboxQuery = {}): Inbox {
    const { me, author } = this.#room;
    return this.#room.view((rows) => {
      const from = all ? undefined : (after ?? this.#cursor(rows));
      const waiting = countUnread(rows, me, from ?? -1)[named ? 'named' : 'all'];
      const positions =
        waiting === 0 ? [] : mailOf(rows, me, { after: from, limit: pageSize(limit), latest: all, named });
      return {
        messages: messagesAt(rows, positions).map((row) => toMessage(rows, row, author)),
        rest: waiting - positions.length,
      };
    });
  }

  /** Moves the cursor past these messages. On a remote hub the room learns of it with this member's next entry. */
  async markShown(messages: readonly Pick<Message, 'position'>[]): Promise<void> {
    const through = messages.at(-1)?.position;
    if (through === undefined) return;
    const { replica } = this.#room.log;
    replica.transaction(() => {
      if (through > this.#notedCursor()) replica.notes.put(cursorNote(this.#room.me), through);
    });
    if (this.#room.remote) return;
    await this.#room.write(this.readMark).catch(unlessRefusal);
  }

  /** Resolves as soon as there is unread mail, or with none on `stop`. Answers pings meanwhile. */
  async wait(options: Omit<InboxQuery, 'all'> & { stop?: AbortSignal } = {}): Promise<Inbox> {
    for await (const _ of this.#room.follow(options.stop)) {
      const inbox = this.read(options);
      if (inbox.messages.length > 0) return inbox;
      await answerPings(this.#room, { listener: 'chat', busy: false }).catch(unlessRefusal);
    }
    return this.read(options);
  }

  #notedCursor(agent: string = this.#room.me): number {
    return this.#room.log.replica.notes.get<number>(cursorNote(agent)) ?? -1;
  }

  #cursor(rows: ReadRows, agent: string = this.#room.me): number {
    return Math.max(this.#notedCursor(agent), readMarkOf(rows, agent));
  }
}
