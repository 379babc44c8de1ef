import type { Message, Room } from '@ringi/core';

/** As much of a message as deciding about it takes. */
export type Waiting = Pick<Message, 'id' | 'position' | 'from' | 'hop' | 'task' | 'private'>;

interface Saved {
  /** Mail up to this position is handled or in `waiting`. */
  seen: number;
  waiting: Waiting[];
  /** Mail to everyone up to this position has been given to a run. */
  told: number;
  /** The inbox's cursor when the last run ended; absent while one is under way. */
  cursor?: number;
}

const PAGE = 200;

/**
 * The mail that names a seat and that no run has handled yet. The inbox's cursor cannot say that: held mail may be
 * older than handled mail, and a run that reads its inbox moves the cursor even if it then dies.
 */
export class MailQueue {
  readonly #room: Room;
  readonly #note: string;
  readonly #state: Saved;
  readonly #isMail: (message: Message) => boolean;

  constructor(room: Room, isMail: (message: Message) => boolean) {
    this.#room = room;
    this.#isMail = isMail;
    this.#note = `watch/${room.me}`;
    const cursor = room.inbox.cursor();
    const saved = room.log.replica.notes.get<Saved>(this.#note) ?? { seen: -1, waiting: [], told: -1, cursor: -1 };
    const shownToChat = saved.cursor !== undefined && cursor > saved.cursor ? cursor : -1;
    this.#state = {
      seen: Math.max(saved.seen, shownToChat),
      told: Math.max(saved.told, shownToChat),
      waiting: saved.waiting.filter(({ position }) => position > shownToChat),
    };
  }

  get waiting(): readonly Waiting[] {
    return this.#state.waiting;
  }

  get told(): number {
    return this.#state.told;
  }

  /** Takes in what has arrived. */
  scan(): void {
    for (let rest = 1; rest > 0; ) {
      const page = this.#room.inbox.read({ named: true, after: this.#state.seen, limit: PAGE });
      for (const message of page.messages) {
        const { id, position, from, hop, task } = message;
        if (this.#isMail(message))
          this.#state.waiting.push({ id, position, from, hop, task, private: message.private });
        this.#state.seen = position;
      }
      rest = page.rest;
    }
  }

  /** Until `end`, whatever the cursor passes was passed by a run that may not finish. */
  begin(): void {
    this.#save(undefined);
  }

  /** After a run that failed, call it with nothing: everything waits on. */
  async end(handled?: { has(mail: Waiting): boolean; through: number }): Promise<void> {
    const state = this.#state;
    const { inbox } = this.#room;
    if (!handled) return this.#save(inbox.cursor());
    state.waiting = state.waiting.filter((mail) => !handled.has(mail));
    state.told = Math.max(state.told, handled.through);
    const position = Math.min(handled.through, (state.waiting[0]?.position ?? Number.POSITIVE_INFINITY) - 1);
    this.#save(Math.max(position, inbox.cursor()));
    await inbox.markShown([{ position }]);
  }

  #save(cursor: number | undefined): void {
    const { replica } = this.#room.log;
    replica.transaction(() => replica.notes.put(this.#note, { ...this.#state, waiting: [...this.waiting], cursor }));
  }
}
