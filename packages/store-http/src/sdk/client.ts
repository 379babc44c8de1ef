import type { Draft, Hub, InboxQuery, Invitation, InviteOptions, Member, Message, Room, RoomRef } from '@ringi/core';
import { alarmError } from '@ringi/core/internals';

/** All that it takes to come back to a room, as JSON. It holds a private key. */
export interface Seat {
  url: string;
  root: string;
  genesis: string;
  room: RoomRef;
  agent: string;
  secret: string;
  /** The history that this seat has seen. A relay that later shows less, or another, raises an alarm. */
  checkpoint: Invitation['checkpoint'];
}

/** One seat in one room of a relay. It holds the room in memory, and nothing that it sends is ever queued. */
export class Client {
  /** Everything else that a room can do: tasks, decisions, reservations, search. */
  readonly room: Room;
  readonly #hub: Hub;
  readonly #place: Pick<Seat, 'url' | 'genesis'>;

  constructor(hub: Hub, room: Room, place: Pick<Seat, 'url' | 'genesis'>) {
    this.room = room;
    this.#hub = hub;
    this.#place = place;
  }

  /** Its reads answer as of the last call of `sync`, `read` or a write. */
  get board(): Room['board'] {
    return this.room.board;
  }

  seat(): Seat {
    const { name, id, me: agent, author, log } = this.room;
    const secret = author.identity.exportSecret();
    return { ...this.#place, root: this.#hub.root, room: { name, id }, agent, secret, checkpoint: log.checkpoint() };
  }

  /** Throws if the relay contradicts what it showed before. */
  async sync(): Promise<void> {
    await this.room.sync();
    this.#requireNoAlarm();
  }

  /** Resolves with the message's id once it is stored. */
  async send(draft: Draft): Promise<string> {
    return (await this.room.send(draft)).id;
  }

  /** Unread mail. It stays unread until `markRead`, so a crash may repeat a message and never loses one. */
  async read(query?: InboxQuery): Promise<Message[]> {
    await this.sync();
    return this.room.inbox.read(query).messages;
  }

  markRead(messages: readonly Message[]): Promise<void> {
    return this.room.inbox.markShown(messages);
  }

  /** Yields unread mail, then more as it comes. A batch is marked as read when the loop asks for the next. */
  async *watch({ stop }: { stop?: AbortSignal } = {}): AsyncIterable<Message[]> {
    for await (const _ of this.room.follow(stop)) {
      this.#requireNoAlarm();
      for (let mail = this.room.inbox.read(); mail.messages.length > 0; mail = this.room.inbox.read()) {
        yield mail.messages;
        await this.markRead(mail.messages);
      }
    }
  }

  async members(): Promise<Member[]> {
    await this.sync();
    return this.room.members.list();
  }

  /** For the room's creator. The text is a secret. */
  async invite(options?: InviteOptions): Promise<string> {
    await this.#hub.sync();
    return this.#hub.invite(this.room.name, { ...options, url: this.#place.url });
  }

  /** For the room's creator. A sealed room gets a new key. */
  remove(agent: string): Promise<void> {
    return this.room.members.remove(agent);
  }

  close(): Promise<void> {
    return this.#hub.close();
  }

  #requireNoAlarm(): void {
    const [alarm] = this.room.alarms();
    if (alarm) throw alarmError(alarm);
  }
}
