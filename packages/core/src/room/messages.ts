import { toId } from '../ids.ts';
import type { ReadRows } from '../replica.ts';
import { memberOf, requireMember } from '../rules/members.ts';
import { MESSAGES, type MessageRow, requireMessage } from '../rules/posts.ts';
import { EVENTS, type EventRow, resolveId } from '../rules/records.ts';
import { refuse } from '../rules/rule.ts';
import { past, slotOf, valuesOf } from '../rules/state.ts';
import { quote } from '../rules/typed-json.ts';
import { messagesAt } from '../views/inbox.ts';
import { indexedIn, senderIndex, type Travel } from '../views/mailboxes.ts';
import { contentOf, type Message, toMessage } from '../views/message.ts';
import { searchPositions } from '../views/search.ts';
import { readersOf, repliesTo, threadOf, threadPositions } from '../views/threads.ts';
import { readFile } from './files.ts';
import { pageSize } from './mailbox.ts';
import type { Room } from './room.ts';

/** Without `after`, the newest; either way they come oldest first. */
export interface PageQuery {
  /** 20 unless given; 0 means all. */
  limit?: number;
  /** Only past this position. */
  after?: number;
  /** Only before this position. */
  before?: number;
}

/** A counted record that is not a message, or a refused entry. */
export type RoomEvent = Omit<EventRow, 'time'> & { slot: number; time: string };

function travel({ limit, after, before }: PageQuery): Travel {
  const size = pageSize(limit);
  return { after: after ?? before, limit: Number.isFinite(size) ? size : undefined, reverse: after === undefined };
}

function pageOf<T>(rows: ReadRows, prefix: string, query: PageQuery): T[] {
  const { after, limit, reverse } = travel(query);
  const values = valuesOf(rows.range<T>({ prefix, after: past(prefix, after), limit, reverse }));
  return reverse ? values.reverse() : values;
}

const rowOf = (rows: ReadRows, id: string): MessageRow => requireMessage(rows, resolveId(rows, id));

/** The room's whole conversation. Ids may be given as prefixes. */
export class Messages {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  list(query: PageQuery & { from?: string } = {}): Message[] {
    return this.#show((rows) => {
      if (query.from === undefined) return pageOf<MessageRow>(rows, MESSAGES, query);
      const from = toId(query.from, 'agent name');
      if (!memberOf(rows, from)) requireMember(rows, from);
      return messagesAt(
        rows,
        indexedIn(rows, senderIndex(from), travel(query)).sort((a, b) => a - b),
      );
    });
  }

  /** Marks, membership, receipts and refused entries. */
  events(query: PageQuery = {}): RoomEvent[] {
    const events = this.#room.view((rows) => pageOf<EventRow>(rows, EVENTS, query));
    return events.map((event) => ({
      ...event,
      slot: slotOf(event.position),
      time: new Date(event.time).toISOString(),
    }));
  }

  get(id: string): Message {
    return this.#room.view((rows) => toMessage(rows, rowOf(rows, id), this.#room.author));
  }

  thread(id: string): Message[] {
    return this.#show((rows) => threadOf(rows, rowOf(rows, id)));
  }

  /** The first message of the thread that this one is part of. */
  threadStart(id: string): Message {
    return this.#show((rows) => {
      const row = rowOf(rows, id);
      return row.thread === undefined ? [row] : messagesAt(rows, [row.thread]);
    })[0] as Message;
  }

  /** A page of what follows the first message of a thread. */
  threadPage(id: string, query: PageQuery = {}): Message[] {
    return this.#show((rows) => messagesAt(rows, threadPositions(rows, rowOf(rows, id), travel(query))));
  }

  /** How many messages that page has, without reading them. */
  threadCount(id: string, query: PageQuery = {}): number {
    return this.#room.view((rows) => threadPositions(rows, rowOf(rows, id), travel(query)).length);
  }

  /** Its direct replies: all, or the first `limit`. */
  replies(id: string, { limit = 0 }: Pick<PageQuery, 'limit'> = {}): Message[] {
    return this.#show((rows) => repliesTo(rows, rowOf(rows, id), pageSize(limit)));
  }

  readBy(id: string): string[] {
    return this.#room.view((rows) => readersOf(rows, rowOf(rows, id)));
  }

  /** Messages that hold every word, or a word that starts with it; newest first. */
  async search(words: string, { limit }: Pick<PageQuery, 'limit'> = {}): Promise<Message[]> {
    const positions = await searchPositions(
      this.#room.log.replica,
      words,
      Math.min(pageSize(limit), Number.MAX_SAFE_INTEGER),
    );
    return this.#show((rows) => messagesAt(rows, positions));
  }

  async file(id: string, path: string): Promise<Uint8Array> {
    const row = this.#room.view((rows) => rowOf(rows, id));
    const files = contentOf(row, this.#room.author)?.files ?? [];
    const file = files.find((each) => each.path === path);
    const hint =
      files.length > 0
        ? `It has: ${files
            .slice(0, 20)
            .map((each) => quote(each.path))
            .join(', ')}.`
        : 'It has none that you can read.';
    return readFile(
      this.#room.log,
      slotOf(row.position),
      file ?? refuse('no-such-file', `That message has no attachment ${quote(path)}.`, hint),
    );
  }

  /** Every message past `after` (by default, from now on), as it arrives. */
  async *watch({ after, stop }: { after?: number; stop?: AbortSignal } = {}): AsyncIterable<Message> {
    let seen = after ?? this.list({ limit: 1 })[0]?.position ?? -1;
    for await (const _ of this.#room.follow(stop)) {
      for (
        let page = this.list({ after: seen, limit: 200 });
        page.length > 0;
        page = this.list({ after: seen, limit: 200 })
      ) {
        yield* page;
        seen = page.at(-1)?.position ?? seen;
      }
    }
  }

  #show(select: (rows: ReadRows) => MessageRow[]): Message[] {
    return this.#room.view((rows) => select(rows).map((row) => toMessage(rows, row, this.#room.author)));
  }
}
