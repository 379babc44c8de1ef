import {
  type Alarm,
  type Hub,
  Identity,
  isStoreError,
  OPERATOR,
  RingiError,
  Room,
  type RoomRef,
  shortId,
} from '@ringi/core';
import { findRoomState, toName, wasDeleted } from '@ringi/core/internals';
import type { App } from '../app.ts';
import { LOCAL_HUB } from '../home/home.ts';
import type { Environment } from '../home/paths.ts';
import type { Seat, Session } from '../home/sessions.ts';
import { announce } from '../seats.ts';
import type { Operation } from './operation.ts';

/** What only a caller on this machine's command line has. */
export interface Terminal {
  cwd: string;
  env: Environment;
  stdin(): AsyncIterable<Uint8Array>;
}

export interface Caller {
  role: 'operator' | 'agent';
  /** The calling chat's handle, joined or not. */
  session?: string;
  /** A seat that a server has already established, such as a token's. It outranks everything else here. */
  seat?: Seat;
  hub?: string;
  room?: string;
  terminal?: Terminal;
  /** For a caller on this machine that has no terminal: the folder from which its paths start. */
  cwd?: string;
  stop?: AbortSignal;
  progress?(label: string, done: number, total: number): void;
  /** Shows how far a long call has come, to a caller who is watching. It is not part of the result. */
  interim?(report: Record<string, unknown>): void;
}

/** What every result may carry besides its own fields. */
export interface Remarks {
  /** The store could not be reached, so this is what the machine last knew. */
  stale?: true;
  notes?: string[];
  alarms?: Alarm[];
}

/** One call of one operation: who is calling, in which room. */
export class Context {
  readonly app: App;
  readonly caller: Caller;
  readonly operation: Operation;
  readonly remarks: Remarks = {};
  /** Run once the result has reached the caller, and never if it did not. */
  readonly afterOutput: (() => Promise<void>)[] = [];
  /** The calling chat, if it is joined. */
  readonly session: Session | undefined;

  constructor(app: App, operation: Operation, caller: Caller) {
    this.app = app;
    this.operation = operation;
    this.caller = caller;
    this.session = caller.session && !caller.seat ? app.home.sessions.get(caller.session) : undefined;
  }

  get terminal(): Terminal {
    if (this.caller.terminal) return this.caller.terminal;
    throw new RingiError('usage', `${this.operation.name} works only on the command line.`, {
      kind: 'usage',
      hint: 'Run it with the ringi command.',
    });
  }

  /** A sentence for the caller that is not part of the result. */
  note(text: string): void {
    this.remarks.notes = [...(this.remarks.notes ?? []), text];
  }

  requireSession(): Session {
    if (this.session) return this.session;
    const hint =
      'When the operator says so, run `ringi join <hub> <room> --as <agent>`. If this chat has joined, pass its handle with --session.';
    throw new RingiError('not-joined', 'This chat has not joined a room.', { hint });
  }

  hubName(): string {
    return this.#ownSeat()?.hub ?? toName(this.caller.hub ?? this.app.home.chosenHub() ?? LOCAL_HUB, 'hub name');
  }

  hub(): Promise<Hub> {
    return this.app.hub(this.hubName());
  }

  /** Undefined when the operator has not chosen one. */
  async roomRef(): Promise<RoomRef | undefined> {
    const own = this.#ownSeat();
    if (own) return own.room;
    const hub = await this.hub();
    return this.caller.room === undefined
      ? this.app.home.hub(this.hubName()).currentRoom()
      : hub.findRoom(this.caller.room);
  }

  async requireRoomRef(): Promise<RoomRef> {
    const ref = await this.roomRef();
    if (ref) return ref;
    throw new RingiError('no-room', `No room is current in the hub ${this.hubName()}.`, {
      hint: 'Start one with `ringi room create <name>`, or choose one with `ringi room use <name>`.',
    });
  }

  /** The caller's room, caught up if the store can be reached. */
  async room(): Promise<Room> {
    const room = await this.#open();
    await this.#catchUp(room);
    return room;
  }

  /** For a handler that only writes: the write catches up by itself, so this saves a round trip. */
  async roomToWrite(): Promise<Room> {
    const room = await this.#open();
    const head = room.log.head();
    // A message takes its author's queued ones along. Any other write must not overtake them.
    const overtakes =
      room.remote && !['send', 'reply'].includes(this.operation.name) && room.outbox.waitingAuthors().includes(room.me);
    if (!head || overtakes || this.#agentSession()?.unannounced) await this.#catchUp(room);
    else if (room.remote) {
      this.#noteRefusals(room);
      this.afterOutput.push(async () => (room.head().slot > head.slot ? this.#flushOutboxes(room) : undefined));
    }
    return room;
  }

  /** Catches up, or marks the result as stale. Alarms are passed on to the caller, and returned. */
  async syncOrStale(log: Room['log']): Promise<Alarm[]> {
    try {
      await log.sync();
    } catch (error) {
      if (!isStoreError(error, 'unreachable') || !log.head()) throw error;
      this.remarks.stale = true;
    }
    const alarms = log.alarms();
    if (alarms.length > 0) this.remarks.alarms = alarms;
    return alarms;
  }

  #agentSession(): Session | undefined {
    return this.caller.role === 'agent' && !this.caller.seat ? this.requireSession() : undefined;
  }

  /** A joined chat that looks around as the operator sees its own room, unless it names another. */
  #ownSeat(): Seat | undefined {
    const { seat, hub, room } = this.caller;
    return seat ?? this.#agentSession() ?? (hub === undefined && room === undefined ? this.session : undefined);
  }

  async #open(): Promise<Room> {
    const seat = this.caller.seat ?? this.#agentSession();
    if (seat) return this.app.room(seat);
    const [hub, ref] = [await this.hub(), await this.requireRoomRef()];
    if (hub.operator || !(this.operation.readOnly || this.operation.anyMember)) return hub.seat(ref, OPERATOR);
    const members = this.app.home
      .hub(this.hubName())
      .agentsIn(ref.id)
      .map((agent) => hub.seat(ref, agent));
    const onlooker = (): Room =>
      new Room(ref, hub.roomLog(ref), { agent: 'onlooker', identity: Identity.generate() }, false);
    return (
      members.find((room) => room.me === this.session?.agent) ??
      members.find((room) => room.log.head() && room.members.admitted()) ??
      members[0] ??
      onlooker()
    );
  }

  async #catchUp(room: Room): Promise<void> {
    const alarms = await this.syncOrStale(room.log);
    if (alarms[0]?.kind === 'rollback' || !room.log.head()) await this.#refuseIfDeleted(room);
    const canWrite = !this.remarks.stale && alarms.length === 0;
    if (this.caller.role === 'agent') room.members.requireAdmitted();
    const session = this.#agentSession();
    if (session?.unannounced && canWrite) await announce(this.app, room, session);
    const lack = room.view((rows) => findRoomState(rows)?.blind && room.log.keys.lack(rows));
    if (lack) this.note(`Some entries are left out. ${lack.message} ${lack.hint}`);
    if (!room.remote) return;
    if (canWrite) await this.#flushOutboxes(room);
    this.#noteRefusals(room);
  }

  /** Every seat's on this machine: an agent in a sandbox may never reach the store itself. */
  async #flushOutboxes(room: Room): Promise<void> {
    for (const agent of room.outbox.waitingAuthors()) {
      const hub = await this.hub();
      const hasKey = agent === OPERATOR ? hub.operator : this.app.home.hub(this.hubName()).keyring.get(room.id, agent);
      if (hasKey) await hub.seat(room, agent).outbox.flush();
    }
  }

  #noteRefusals(room: Room): void {
    for (const { id, refused } of room.outbox.list()) {
      if (refused)
        this.note(
          `Your queued message ${shortId(id)} was refused: ${refused.message} It is kept until you discard it: see \`outbox\`.`,
        );
    }
  }

  async #refuseIfDeleted(room: Room): Promise<void> {
    const hub = await this.hub();
    // A relay no longer shows the hub to a deleted room's members, and says why.
    const refusal = await hub.log.sync().catch((error: unknown) => isStoreError(error) && error.details?.refusal);
    if (refusal !== 'room-deleted' && !hub.log.view((rows) => wasDeleted(rows, room.id))) return;
    throw new RingiError('room-deleted', `The operator deleted the room ${room.name}.`, {
      hint: 'See `ringi room list`.',
    });
  }
}
