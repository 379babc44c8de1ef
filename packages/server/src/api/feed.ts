import { errorJson } from '@ringi/app';
import type { Room } from '@ringi/core';
import { withoutPlace } from '@ringi/core/internals';
import { refusalOf, type Visitor } from '../access/visitor.ts';
import { asRingiError } from '../http/errors.ts';
import { type EventStream, frame } from '../http/event-stream.ts';
import { type EventType, lastPosition, type Page, pageAfter } from './events.ts';

export interface Subscription {
  room: Room;
  visitor: Visitor;
  types: readonly EventType[];
  /** By default, from now on. */
  after: number | undefined;
  stream: EventStream;
  stop: AbortSignal;
}

interface Listener extends Subscription {
  after: number;
  filter: string;
  /** The status that it was last told. */
  status: string;
  /** It has not yet taken what it was sent. */
  behind: boolean;
}

const ALL_WELL = frame({ stale: false, alarms: [] }, 'status');

const closing = (error: unknown, report: (error: unknown) => void): string =>
  frame(errorJson(asRingiError(error, report)), 'closed');

/** Computes each value once. */
class Memo<K, V> extends Map<K, V> {
  once(key: K, make: () => V): V {
    if (!this.has(key)) this.set(key, make());
    return this.get(key) as V;
  }
}

/** What the listeners of one round have in common, so that it is read, checked and encoded once. */
class Round {
  readonly #pages = new Memo<number, Page>();
  readonly #ownPages = new Memo<string, Page>();
  readonly #bytes = new Memo<Page, Memo<string, Buffer>>();
  readonly #standing = new Memo<string, void>();

  pageFor({ room, after }: Listener): Page {
    const page = this.#pages.once(after, () => pageAfter(room, after));
    return page.personal ? this.#ownPages.once(`${after} ${room.me}`, () => pageAfter(room, after)) : page;
  }

  bytesFor({ filter, types }: Listener, page: Page): Buffer {
    const encode = (): Buffer =>
      Buffer.from(page.events.map(({ type, text }) => (types.includes(type) ? text : '')).join(''));
    return this.#bytes.once(page, () => new Memo()).once(filter, encode);
  }

  /** A check counts only for what was read before it. */
  requireStanding({ visitor }: Listener, page: Page): void {
    this.#standing.once(`${page.last} ${visitor.id}`, visitor.requireStanding);
  }
}

/**
 * One room's listeners. Each has only a position: what it has not had yet stays in the replica, so a slow reader costs
 * no memory, and resuming is no special case.
 */
class Feed {
  readonly listeners = new Set<Listener>();
  readonly idle = new AbortController();
  readonly #report: (error: unknown) => void;
  #status = ALL_WELL;
  #due = false;

  constructor(report: (error: unknown) => void) {
    this.#report = report;
  }

  async follow(room: Room): Promise<void> {
    try {
      for await (const { unreachable } of room.follow(this.idle.signal)) {
        this.#status = frame({ stale: unreachable !== undefined, alarms: room.alarms().map(withoutPlace) }, 'status');
        this.#pump();
      }
    } catch (error) {
      for (const listener of this.listeners) this.#close(listener, error);
    }
  }

  pumpSoon(): void {
    if (this.#due) return;
    this.#due = true;
    setImmediate(() => {
      this.#due = false;
      this.#pump();
    });
  }

  #pump(): void {
    const round = new Round();
    for (const listener of this.listeners) {
      try {
        if (!listener.behind && listener.stream.open) this.#serve(listener, round);
      } catch (error) {
        this.#close(listener, error);
      }
    }
  }

  #serve(listener: Listener, round: Round): void {
    if (listener.status !== this.#status) {
      listener.status = this.#status;
      this.#send(listener, Buffer.from(this.#status));
      return;
    }
    const page = round.pageFor(listener);
    if (page.last === listener.after) return;
    round.requireStanding(listener, page);
    listener.after = page.last;
    this.#send(listener, round.bytesFor(listener, page));
  }

  #send(listener: Listener, bytes: Buffer): void {
    const taken = bytes.length > 0 ? listener.stream.send(bytes) : undefined;
    listener.behind = taken !== undefined;
    this.pumpSoon();
    void taken?.then(() => {
      listener.behind = false;
      this.pumpSoon();
    });
  }

  #close({ stream }: Listener, error: unknown): void {
    stream.end(closing(error, this.#report));
  }
}

export class Feeds {
  readonly #feeds = new Map<Room['log'], Feed>();
  readonly #report: (error: unknown) => void;

  constructor(report: (error: unknown) => void) {
    this.#report = report;
  }

  listen(subscription: Subscription): void {
    const { room, stream, stop, types } = subscription;
    if (stop.aborted) {
      stream.end();
      return;
    }
    const position = lastPosition(room);
    const after = subscription.after ?? position;
    void stream.send(
      Buffer.from(`retry: 1000\n${frame({ room: room.name, agent: room.me, position }, 'ready', after)}`),
    );

    const running = this.#feeds.get(room.log);
    const feed = running ?? new Feed(this.#report);
    const listener = { ...subscription, after, filter: types.join(), status: ALL_WELL, behind: false };
    feed.listeners.add(listener);
    const retire = (): void => {
      feed.idle.abort();
      if (this.#feeds.get(room.log) === feed) this.#feeds.delete(room.log);
    };
    stop.addEventListener('abort', () => {
      const refusal = stream.open && refusalOf(listener.visitor);
      stream.end(refusal ? closing(refusal, this.#report) : undefined);
      feed.listeners.delete(listener);
      if (feed.listeners.size === 0) retire();
    });
    feed.pumpSoon();
    if (running) return;
    this.#feeds.set(room.log, feed);
    void feed.follow(room).finally(retire);
  }
}
