import { type Keyring, memoryKeyring } from './keyring.ts';
import type { Author } from './log/entry-draft.ts';
import { HUB_LOG, roomLogName } from './log/genesis.ts';
import { Log } from './log/log.ts';
import type { Machine } from './machine.ts';
import { memoryReplica } from './memory/replica.ts';
import { Room, type RoomRef } from './room/room.ts';
import { refuse } from './rules/rule.ts';
import type { Signer } from './store.ts';

/** What one hub has open on this machine: one `Log` for each replica, and one `Room` for each seat. */
export class Handles {
  readonly keyring: Keyring;
  readonly #machine: Machine;
  readonly #root: string;
  readonly #logs = new Map<string, Log>();
  readonly #rooms = new Map<string, Room>();
  /** Handles that sign with an invitation's key, while it is being spent. */
  readonly #guests = new Set<Room>();

  constructor(machine: Machine, root: string) {
    this.keyring = machine.keyring ?? memoryKeyring();
    this.#machine = machine;
    this.#root = root;
  }

  log(name: string, id: string | undefined): Log {
    const { store, replica = memoryReplica, clock, pollMs, lazyFiles } = this.#machine;
    const log =
      this.#logs.get(name) ??
      new Log({ name, anchor: { root: this.#root, id }, store, replica: replica(name), clock, pollMs, lazyFiles });
    this.#logs.set(name, log);
    return log;
  }

  roomLog(ref: RoomRef): Log {
    return this.log(roomLogName(ref), ref.id);
  }

  room(ref: RoomRef, author: Author): Room {
    const key = `${ref.id}/${author.agent}`;
    const room = this.#rooms.get(key) ?? new Room(ref, this.roomLog(ref), author, this.#machine.remote ?? false);
    this.#rooms.set(key, room);
    return room;
  }

  /** The handle of an agent whose key is on this machine. */
  joined(ref: RoomRef, agent: string): Room {
    const identity =
      this.#rooms.get(`${ref.id}/${agent}`)?.author.identity ??
      this.keyring.get(ref.id, agent) ??
      refuse(
        'not-joined',
        `${agent} has not joined ${ref.name} on this machine.`,
        `Join first: ringi join <hub> ${ref.name} --as ${agent}`,
      );
    return this.room(ref, { agent, identity });
  }

  async asGuest(ref: RoomRef, author: Author, work: (guest: Room) => Promise<unknown>): Promise<void> {
    const guest = new Room(ref, this.roomLog(ref), author, false);
    this.#guests.add(guest);
    await work(guest).finally(() => this.#guests.delete(guest));
  }

  *signers(log: string): Iterable<Signer> {
    const concerns = (id: string): boolean => log === HUB_LOG || log.endsWith(roomLogName({ name: '', id }));
    for (const { id, author } of [...this.#guests, ...this.#rooms.values()])
      if (concerns(id)) yield { identity: author.identity, room: id };
    for (const { roomId, agent } of this.keyring.list?.() ?? []) {
      const identity = concerns(roomId) && this.keyring.get(roomId, agent);
      if (identity) yield { identity, room: roomId };
    }
  }

  closeRoom(ref: RoomRef): void {
    this.#logs.get(roomLogName(ref))?.replica.close();
    this.#logs.delete(roomLogName(ref));
    for (const [key, room] of this.#rooms) if (room.id === ref.id) this.#rooms.delete(key);
  }

  close(): void {
    for (const log of this.#logs.values()) log.replica.close();
  }
}
