import { isRingiError, isShutOut } from './errors.ts';
import { OPERATOR, toAgentId, toId, toName } from './ids.ts';
import { type Keyring, memoryKeyring } from './keyring.ts';
import { alarmError } from './log/alarms.ts';
import type { NewRecord } from './log/change.ts';
import { systemClock } from './log/clock.ts';
import type { Author } from './log/entry-draft.ts';
import { HUB_LOG, placeEntry, roomLogName, signGenesis } from './log/genesis.ts';
import { decodeInvitation, encodeInvitation } from './log/invitation.ts';
import { Identity } from './log/keys.ts';
import { Log } from './log/log.ts';
import { Writer } from './log/writer.ts';
import type { Machine } from './machine.ts';
import { memoryReplica } from './memory/replica.ts';
import { type RoomOptions, signRoomGenesis } from './new-room.ts';
import type { InviteOptions } from './room/members.ts';
import { Room, type RoomRef } from './room/room.ts';
import { type Authority, authorityOf, parseAuthority } from './rules/authority.ts';
import { checkBoardSchema } from './rules/board.ts';
import { hubProfiles, hubSettings, listingOf, listings, type RoomListing, requireFreeName } from './rules/hub.ts';
import { type Profile, parseProfile } from './rules/profile.ts';
import { refuse } from './rules/rule.ts';
import { roomState } from './rules/state.ts';
import type { Signer } from './store.ts';

export interface HubAnchor {
  /** The operator's key pair, or on other machines its public key. */
  root: Identity | string;
  /** The hub's id. With it, not even another hub of the same root is accepted. */
  genesis?: string;
}

export interface Amendment {
  reason: string;
  set?: Record<string, string>;
  /** As parsed from a file: these are checked here. */
  authority?: unknown;
  profiles?: readonly unknown[];
}

export interface Contract {
  settings: Record<string, string>;
  profiles: Profile[];
  authority: Authority;
}

/** A store's rooms, listed in a log that only the root writes. */
export class Hub {
  readonly root: string;
  /** Present on the machine that holds the root key. */
  readonly operator: Author | undefined;
  readonly #genesis: string | undefined;
  readonly #machine: Machine;
  readonly #keyring: Keyring;
  readonly #logs = new Map<string, Log>();
  readonly #rooms = new Map<string, Room>();
  /** Handles that sign with an invitation's key, while it is being spent. */
  readonly #guests = new Set<Room>();

  /** Reads nothing yet. Use `Hub.create` or `Hub.open`, unless the replica alone must do. */
  constructor(options: Machine & HubAnchor) {
    const { root, genesis } = options;
    this.#machine = options;
    this.#keyring = options.keyring ?? memoryKeyring();
    this.root = typeof root === 'string' ? root : root.publicKey;
    this.operator = typeof root === 'string' ? undefined : { agent: OPERATOR, identity: root };
    this.#genesis = genesis;
    options.store.signWith?.((log) => this.signers(log));
  }

  /** Starts a hub in an empty store. Keep `root.exportSecret()`: nobody else can create rooms or admit members. */
  static async create(options: Machine & { name: string; root: Identity }): Promise<Hub> {
    const { store, root, clock = systemClock } = options;
    const { id, entry } = signGenesis({ kind: 'hub', name: toName(options.name, 'hub name') }, root, clock);
    if (!(await placeEntry({ store, name: HUB_LOG, clock }, 0, entry))) {
      refuse('hub-exists', 'That place already holds a hub.', 'Add it with `ringi hub add`, or choose an empty place.');
    }
    return Hub.open({ ...options, genesis: id });
  }

  static async open(options: Machine & HubAnchor): Promise<Hub> {
    const hub = new Hub(options);
    await hub.sync();
    return hub;
  }

  /** Opened on first use: a command that knows its room never needs it. */
  get log(): Log {
    return this.#log(HUB_LOG, this.#genesis);
  }

  get name(): string {
    return this.log.view(roomState).name;
  }

  get genesis(): string {
    return this.log.view(roomState).id;
  }

  async sync(): Promise<void> {
    await this.log.sync();
    if (!this.log.head())
      refuse('no-hub', 'That place holds no hub.', 'Check the URL. If it was wiped, a member can run `ringi repair`.');
  }

  rooms(): RoomListing[] {
    return this.log.view(listings);
  }

  contract(): Contract {
    return this.log.view((rows) => ({
      settings: hubSettings(rows),
      profiles: hubProfiles(rows),
      authority: authorityOf(rows),
    }));
  }

  async amend({ reason, set, authority, profiles }: Amendment): Promise<void> {
    const table = authority === undefined ? undefined : parseAuthority(authority);
    await this.#write({ type: 'amend', reason, set, authority: table, profiles: profiles?.map(parseProfile) });
  }

  async createRoom(typedName: string, options: RoomOptions = {}): Promise<Room> {
    const { identity } = this.#requireOperator();
    const { store, remote = false, clock = systemClock } = this.#machine;
    const { sealed = remote, boardSchema } = options;
    const name = toName(typedName, 'room name');
    if (boardSchema !== undefined) checkBoardSchema(boardSchema);
    await this.sync();
    const [alarm] = this.log.alarms();
    if (alarm) throw alarmError(alarm);
    this.log.view((rows) => requireFreeName(rows, name));
    const { id, entry } = signRoomGenesis(name, { ...options, sealed }, this.contract(), identity, clock);
    const logName = roomLogName({ name, id });
    if (!(await placeEntry({ store, name: logName, clock }, 0, entry)))
      refuse('room-exists', `The store already has a log ${logName}.`, 'Try again.');
    const room = this.#room({ name, id }, this.#requireOperator());
    try {
      await room.sync();
      if (boardSchema) await room.write({ compose: () => [{ type: 'board-schema', schema: boardSchema }] });
      await this.#write({ type: 'list-room', name, id, privacy: sealed ? 'sealed' : 'plain' });
    } catch (error) {
      if (isRingiError(error) && error.kind !== 'unreachable') await store.erase?.(logName).catch(() => {});
      throw error;
    }
    return room;
  }

  /** Asks the store only when the replica does not know the name. */
  async findRoom(typedName: string): Promise<RoomListing> {
    const name = toName(typedName, 'room name');
    const find = (): RoomListing | undefined => this.log.view((rows) => listingOf(rows, name));
    if (!find()) await this.sync();
    const open = (): string[] => this.rooms().flatMap((room) => (room.archived ? [] : room.name));
    return (
      find() ??
      refuse(
        'no-room',
        `No room ${name} is in the hub ${this.name}.`,
        open().length > 0 ? `Rooms: ${open().join(', ')}.` : `Create it: ringi room create ${name}`,
      )
    );
  }

  /** A caught-up handle for the operator, or for an agent that has joined on this machine. */
  async room(name: string, agent: string = OPERATOR): Promise<Room> {
    const room = this.seat(await this.findRoom(name), toId(agent, 'agent name'));
    await room.sync();
    return room;
  }

  /** Like `room`, but asks the store nothing. */
  seat(ref: RoomRef, agent: string): Room {
    if (agent === OPERATOR) return this.#room(ref, this.#requireOperator());
    const identity =
      this.#rooms.get(`${ref.id}/${agent}`)?.author.identity ??
      this.#keyring.get(ref.id, agent) ??
      refuse(
        'not-joined',
        `${agent} has not joined ${ref.name} on this machine.`,
        `Join first: ringi join <hub> ${ref.name} --as ${agent}`,
      );
    return this.#room(ref, { agent, identity });
  }

  /** Makes the agent a key. With the root key at hand it admits it too; elsewhere, see `room.members.admitted()`. */
  async join(typedName: string, typedAgent: string): Promise<Room> {
    const [name, agent] = [toName(typedName, 'room name'), toAgentId(typedAgent)];
    // A relay tells only members a room's id, so until then the key is kept under the room's name.
    const keyFor = (roomId = name): Identity =>
      this.#keyring.add(roomId, agent, this.#keyring.get(name, agent) ?? Identity.generate());
    const askForAdmission = (error: unknown): never => {
      if (!isShutOut(error) || this.operator) throw error;
      const { publicKey: key } = keyFor(this.log.view((rows) => listingOf(rows, name))?.id);
      const hint = `The operator can admit it: ringi room admit ${agent} ${key} --room ${name}`;
      return refuse('not-admitted', `${agent} cannot read ${name} before it is admitted.`, hint, { details: { key } });
    };
    await this.sync().catch(askForAdmission);
    const ref = await this.findRoom(name);
    const room = this.#room(ref, { agent, identity: keyFor(ref.id) });
    await room.sync().catch(askForAdmission);
    if (room.members.admitted()) return room;
    if (room.members.get(agent)?.standing === 'member') {
      const { publicKey } = room.author.identity;
      refuse(
        'name-taken',
        `"${agent}" is already a member of ${ref.name}, with a key that this machine does not have.`,
        `Choose another name. If that key is lost, the operator can replace it: ringi room admit ${agent} ${publicKey} --room ${ref.name}`,
      );
    }
    if (this.operator) await this.seat(ref, OPERATOR).members.admit(agent, room.author.identity.publicKey);
    return room;
  }

  /** One text that admits its holder, even while the root is offline. `url` tells the CLI where the hub is. */
  async invite(name: string, options: InviteOptions & { url?: string } = {}): Promise<string> {
    const room = this.seat(await this.findRoom(name), OPERATOR);
    const hub = { name: this.name, root: this.root, genesis: this.genesis, url: options.url };
    const invitation = { hub, room: { name: room.name, id: room.id }, ...(await room.members.invite(options)) };
    return encodeInvitation(invitation, room.author.identity);
  }

  async redeem(text: string, typedAgent?: string): Promise<Room> {
    const { hub, room: ref, secret, checkpoint, agent: invited } = decodeInvitation(text);
    if (hub.root !== this.root)
      refuse('wrong-root', 'That invitation is for another hub.', 'Check where it came from.');
    const agent = toAgentId(
      typedAgent ??
        invited ??
        refuse('no-name', 'That invitation names no agent.', 'Choose a name with --as.', { kind: 'usage' }),
    );
    const identity = this.#keyring.add(ref.id, agent, Identity.generate());
    const room = this.#room(ref, { agent, identity });
    const guest = new Room(ref, room.log, { agent, identity: Identity.fromSecret(secret) }, false);
    this.#guests.add(guest);
    try {
      await room.log.syncTo(checkpoint);
      await guest.members.redeem(identity.publicKey);
    } finally {
      this.#guests.delete(guest);
    }
    return room;
  }

  /** The room stays readable, and takes no more entries. */
  async archiveRoom(name: string): Promise<void> {
    const room = await this.room(name);
    await room.write({ compose: ({ rows }): NewRecord[] => (roomState(rows).archived ? [] : [{ type: 'archive' }]) });
    await this.#write({ type: 'close-room', name: room.name, id: room.id, as: 'archived' });
  }

  /** Frees the name, and erases the log where the store can. Other machines keep their replicas. */
  async deleteRoom(name: string): Promise<RoomListing> {
    await this.sync();
    const listing = await this.findRoom(name);
    await this.#write({ type: 'close-room', name: listing.name, id: listing.id, as: 'deleted' });
    await this.#machine.store.erase?.(roomLogName(listing));
    this.closeRoom(listing);
    return listing;
  }

  /** Copies the hub's authority table into the room. */
  async rebaseContract(name: string): Promise<Authority> {
    await this.sync();
    const { authority } = this.contract();
    await (await this.room(name)).write({ compose: (): NewRecord[] => [{ type: 'contract', authority }] });
    return authority;
  }

  /** A room's log, for those who check or copy it without being a member. */
  roomLog(ref: RoomRef): Log {
    return this.#log(roomLogName(ref), ref.id);
  }

  /** This machine's keys for a log, for a store that admits by key. */
  *signers(log: string): Iterable<Signer> {
    if (this.operator) yield { identity: this.operator.identity };
    const concerns = (id: string): boolean => log === HUB_LOG || log.endsWith(roomLogName({ name: '', id }));
    for (const { id, author } of [...this.#guests, ...this.#rooms.values()])
      if (concerns(id)) yield { identity: author.identity, room: id };
    for (const { roomId, agent } of this.#keyring.list?.() ?? []) {
      const identity = concerns(roomId) && this.#keyring.get(roomId, agent);
      if (identity) yield { identity, room: roomId };
    }
  }

  /** Closes a room's replica, and with it every handle on that room. */
  closeRoom(ref: RoomRef): void {
    this.#logs.get(roomLogName(ref))?.replica.close();
    this.#logs.delete(roomLogName(ref));
    for (const [key, room] of this.#rooms) if (room.id === ref.id) this.#rooms.delete(key);
  }

  /** Closes the replicas and the store. */
  async close(): Promise<void> {
    for (const log of this.#logs.values()) log.replica.close();
    await this.#machine.store.close();
  }

  #requireOperator(): Author {
    return (
      this.operator ??
      refuse(
        'no-root-key',
        "This machine does not hold the hub's root key.",
        "Run this on the operator's machine, or join as an agent and use `ringi agent …`.",
      )
    );
  }

  async #write(record: NewRecord): Promise<void> {
    await new Writer(this.log, this.#requireOperator()).write({ compose: () => [record] });
  }

  #log(name: string, id: string | undefined): Log {
    const { store, replica = memoryReplica, clock, pollMs, lazyFiles } = this.#machine;
    const log =
      this.#logs.get(name) ??
      new Log({ name, anchor: { root: this.root, id }, store, replica: replica(name), clock, pollMs, lazyFiles });
    this.#logs.set(name, log);
    return log;
  }

  #room(ref: RoomRef, author: Author): Room {
    const key = `${ref.id}/${author.agent}`;
    const room = this.#rooms.get(key) ?? new Room(ref, this.roomLog(ref), author, this.#machine.remote ?? false);
    this.#rooms.set(key, room);
    return room;
  }
}
