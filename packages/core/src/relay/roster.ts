import { decodeEntry, type Entry, findForged } from '../log/entry.ts';
import { NO_HASH, nextChain, sameSlot } from '../log/hash.ts';
import { judge } from '../log/judge.ts';
import { RoomKeys } from '../log/room-keys.ts';
import { memoryReplica } from '../memory/replica.ts';
import { oneAtATime } from '../one-at-a-time.ts';
import type { ReadRows } from '../replica.ts';
import { isClearType } from '../rules/apply.ts';
import {
  type InvitationEnd,
  invitationEnd,
  type MemberRow,
  memberOf,
  openInvitation,
  ownerOf,
} from '../rules/members.ts';
import { Overlay } from '../rules/overlay.ts';
import { findRoomState, type RoomState } from '../rules/state.ts';
import type { Store } from '../store.ts';

/** What a log says about a key. */
export type Standing = MemberRow['standing'] | 'invited' | InvitationEnd | 'stranger';

export const hasAccess = (standing: Standing): boolean => standing === 'member' || standing === 'invited';

const changesMembership = ({ content }: Entry): boolean =>
  typeof content !== 'string' && content.some((record) => isClearType(record.type));

function standingIn(rows: ReadRows, publicKey: string, now: number): Standing {
  const owner = ownerOf(rows, publicKey);
  const seat = owner && memberOf(rows, owner);
  if (seat && seat.publicKey === publicKey) return seat.standing;
  const invitation = openInvitation(rows, publicKey);
  if (invitation) return invitation.expires > now ? 'invited' : 'expired';
  return invitationEnd(rows, publicKey) ?? 'stranger';
}

/**
 * Who belongs to a log, folded without a room key. It keeps the last slot and the membership rows, so it does not
 * grow with the conversation. It follows its store wherever that goes: noticing a rollback is the members' job.
 */
export class Roster {
  readonly #store: Store;
  readonly #log: string;
  readonly #noKeys = new RoomKeys(memoryReplica());
  readonly #members = new Set<string>();
  #rows = memoryReplica().rows;
  #chain = NO_HASH;
  #length = 0;
  #last: Uint8Array | undefined;
  readonly #sync = oneAtATime(() => this.#catchUp());

  constructor(store: Store, log: string) {
    this.#store = store;
    this.#log = log;
  }

  /** The number of slots. */
  get length(): number {
    return this.#length;
  }

  get last(): Uint8Array | undefined {
    return this.#last;
  }

  get rows(): ReadRows {
    return this.#rows;
  }

  get state(): RoomState | undefined {
    return findRoomState(this.#rows);
  }

  standing(publicKey: string, now: number): Standing {
    if (this.#members.has(publicKey)) return 'member';
    const standing = standingIn(this.#rows, publicKey, now);
    if (standing === 'member') this.#members.add(publicKey);
    return standing;
  }

  /** Sees every append that was stored before the call. Callers that come during a catch-up share the next one. */
  sync(): Promise<void> {
    return this.#sync();
  }

  /**
   * Tries slots after the last one, up to where `publicKey` becomes a member. If members signed each for exactly that
   * place in this history, returns the state there: such bytes speak for themselves, whoever brings them.
   */
  async vouchFor(slots: readonly Uint8Array[], publicKey: string): Promise<RoomState | undefined> {
    const entries = slots.map(decodeEntry);
    const forged = await findForged(entries);
    const rows = new Overlay(this.#rows);
    let chain = this.#chain;
    for (const [index, bytes] of slots.entries()) {
      const entry = entries[index];
      if (!entry) return undefined;
      const candidate = { slot: this.#length + index, bytes, entry, forged: forged[index] ?? true, chain };
      if (['void', 'break'].includes(judge(rows, candidate, this.#noKeys))) return undefined;
      if (changesMembership(entry) && standingIn(rows, publicKey, 0) === 'member') break;
      chain = nextChain(chain, bytes);
    }
    return findRoomState(rows);
  }

  async #catchUp(): Promise<void> {
    let unchecked = this.#last;
    for await (let slots of this.#store.read(this.#log, Math.max(0, this.#length - 1))) {
      if (unchecked && slots[0]) {
        if (!sameSlot(slots[0], unchecked)) break;
        unchecked = undefined;
        slots = slots.slice(1);
      }
      await this.#fold(slots);
    }
    if (!unchecked) return;
    this.#rows = memoryReplica().rows;
    this.#members.clear();
    this.#chain = NO_HASH;
    this.#length = 0;
    this.#last = undefined;
    await this.#catchUp();
  }

  async #fold(slots: readonly Uint8Array[]): Promise<void> {
    let end = this.#chain;
    // Other entries change nothing here whether or not they count, so their signatures are left to the members.
    const relevant = slots.flatMap((bytes, index) => {
      const [chain, entry] = [end, decodeEntry(bytes)];
      end = nextChain(chain, bytes);
      const matters = entry && (entry.chain !== chain || changesMembership(entry));
      return matters ? [{ slot: this.#length + index, bytes, entry, chain }] : [];
    });
    if (relevant.length > 0) {
      const forged = await findForged(relevant.map(({ entry }) => entry));
      const rows = new Overlay(this.#rows);
      for (const [index, candidate] of relevant.entries())
        judge(rows, { ...candidate, forged: forged[index] ?? true }, this.#noKeys);
      rows.writeTo(this.#rows);
      this.#members.clear();
    }
    const last = slots.at(-1);
    // A copy, because the store's batch may be one large buffer.
    if (last) this.#last = Buffer.from(last);
    this.#chain = end;
    this.#length += slots.length;
  }
}
