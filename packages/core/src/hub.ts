import { isRingiError } from './errors.ts';
import { Handles } from './handles.ts';
import { OPERATOR, toId, toName } from './ids.ts';
import { join, redeem } from './joining.ts';
import { alarmError } from './log/alarms.ts';
import type { NewRecord } from './log/change.ts';
import { systemClock } from './log/clock.ts';
import type { Author } from './log/entry-draft.ts';
import { HUB_LOG, placeEntry, roomLogName, signGenesis } from './log/genesis.ts';
import { encodeInvitation } from './log/invitation.ts';
import type { Identity } from './log/keys.ts';
import type { Log } from './log/log.ts';
import { Writer } from './log/writer.ts';
import type { Machine } from './machine.ts';
import { type RoomOptions, signRoomGenesis } from './new-room.ts';
import type { InviteOptions } from './room/members.ts';
import type { Room, RoomRef } from './room/room.ts';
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
  readonly #handles: Handles;

  /** Reads nothing yet. Use `Hub.create` or `Hub.open`, unless the replica alone must do. */
  constructor(options: Machine & HubAnchor) {
    const { root, genesis } = options;
    this.#machine = options;
    this.root = typeof root === 'string' ? root : root.publicKey;
    this.operator = typeof root === 'string' ? undefined : { agent: OPERATOR, identity: root };
    this.#genesis = genesis;
    this.#handles = new Handles(options, this.root);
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
    return this.#handles.log(HUB_LOG, this.#genesis);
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
    const room = this.seat({ name, id }, OPERATOR);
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
    return agent === OPERATOR ? this.#handles.room(ref, this.#requireOperator()) : this.#handles.joined(ref, agent);
  }

  /** Makes the agent a key. With the root key at hand it admits it too; elsewhere, see `room.members.admitted()`. */
  join(name: string, agent: string): Promise<Room> {
    return join(this, this.#handles, name, agent);
  }

  /** One text that admits its holder, even while the root is offline. `url` tells the CLI where the hub is. */
  async invite(name: string, options: InviteOptions & { url?: string } = {}): Promise<string> {
    const room = this.seat(await this.findRoom(name), OPERATOR);
    const hub = { name: this.name, root: this.root, genesis: this.genesis, url: options.url };
    const invitation = { hub, room: { name: room.name, id: room.id }, ...(await room.members.invite(options)) };
    return encodeInvitation(invitation, room.author.identity);
  }

  redeem(invitation: string, agent?: string): Promise<Room> {
    return redeem(this, this.#handles, invitation, agent);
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
    return this.#handles.roomLog(ref);
  }

  /** This machine's keys for a log, for a store that admits by key. */
  *signers(log: string): Iterable<Signer> {
    if (this.operator) yield { identity: this.operator.identity };
    yield* this.#handles.signers(log);
  }

  /** Closes a room's replica, and with it every handle on that room. */
  closeRoom(ref: RoomRef): void {
    this.#handles.closeRoom(ref);
  }

  /** Closes the replicas and the store. */
  async close(): Promise<void> {
    this.#handles.close();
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
}
