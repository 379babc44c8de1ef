import { toAgentId, toId } from '../ids.ts';
import type { Checkpoint } from '../log/accept.ts';
import type { Composing, NewRecord } from '../log/change.ts';
import { Identity, toPublicKey } from '../log/keys.ts';
import { boxTo, requireCurvePoint } from '../log/seal.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { keyHolders, type Rotation } from '../rules/epochs.ts';
import { spendInvitation } from '../rules/invitations.ts';
import { type Card, cardOf, MAX_STATUS_BYTES, type Presence, presenceOf, type Status } from '../rules/marks.ts';
import {
  cancelInvitations,
  everyMember,
  memberOf,
  openInvitations,
  requireStanding,
  signsAsMember,
} from '../rules/members.ts';
import { removeMember } from '../rules/membership.ts';
import { refuse } from '../rules/rule.ts';
import { fitsBytes } from '../rules/shape.ts';
import { roomState } from '../rules/state.ts';
import { type Member, toMember } from '../views/members.ts';
import type { Room } from './room.ts';

export interface InviteOptions {
  /** The only name that it admits. */
  agent?: string;
  /** Milliseconds until it expires; an hour unless given. */
  lifetime?: number;
  uses?: number;
}

const HOUR = 3_600_000;

/** Who is in the room. Admitting, inviting and removing are the operator's. */
export class Members {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  /** In order of admission, those who have gone included. */
  list(): Member[] {
    return this.#room.view((rows) =>
      everyMember(rows)
        .sort((a, b) => a.since - b.since)
        .map((row) => toMember(rows, row, this.#room.log.clock.now())),
    );
  }

  get(id: string): Member | undefined {
    return this.#room.view((rows) => {
      const row = memberOf(rows, id);
      return row && toMember(rows, row, this.#room.log.clock.now());
    });
  }

  /** Whether the room takes this handle's key as its member's. */
  admitted(): boolean {
    return this.#room.view((rows) => signsAsMember(rows, this.#room.me, this.#room.author.identity.publicKey));
  }

  /** Throws why not: it is not admitted yet, has left, was removed, or its key was replaced. */
  requireAdmitted(): void {
    this.#room.view((rows) => requireStanding(rows, this.#room.me, this.#room.author.identity.publicKey));
  }

  /** Admitting a current member again replaces its key. */
  async admit(name: string, key: string): Promise<{ replaced: boolean }> {
    const [agent, publicKey] = [toAgentId(name), toPublicKey(key)];
    let replaced = false;
    await this.#write(({ rows }) => {
      if (signsAsMember(rows, agent, publicKey)) return undefined;
      replaced = memberOf(rows, agent)?.standing === 'member';
      return { type: 'admit', agent, publicKey, box: this.#boxFor(rows, publicKey) };
    });
    return { replaced };
  }

  /** `Hub.invite` wraps the result into the text that a newcomer needs. */
  async invite({
    agent: name,
    lifetime = HOUR,
    uses = 1,
  }: InviteOptions = {}): Promise<{ secret: string; agent?: string; expires: number; checkpoint: Checkpoint }> {
    const agent = name === undefined ? undefined : toAgentId(name);
    const identity = Identity.generate();
    const { publicKey } = identity;
    let expires = 0;
    await this.#write(({ rows, time }) => {
      expires = Math.round(time + lifetime);
      return { type: 'invite', publicKey, agent, expires, uses, box: this.#boxFor(rows, publicKey) };
    });
    return { secret: identity.exportSecret(), agent, expires, checkpoint: this.#room.log.checkpoint() };
  }

  /** Cancels every open invitation, and says how many there were. In a sealed room the same entry rotates the key. */
  async uninvite(): Promise<number> {
    let open = 0;
    await this.#write((composing) => {
      open = openInvitations(composing.rows).filter(({ expires }) => expires > composing.time).length;
      return open === 0 ? undefined : { type: 'uninvite', rotation: this.#rotationAfter(composing, cancelInvitations) };
    });
    return open;
  }

  /** On a handle that signs with an invitation's key: admits its name with `publicKey`. */
  async redeem(publicKey: string): Promise<void> {
    const {
      me: author,
      author: { identity },
    } = this.#room;
    await this.#write((composing) => {
      if (signsAsMember(composing.rows, author, publicKey)) return undefined;
      const spend = (rows: Rows): void =>
        spendInvitation({ rows, author, publicKey: identity.publicKey, time: composing.time, position: 0 }, publicKey);
      return { type: 'redeem', publicKey, rotation: this.#rotationAfter(composing, spend) };
    });
  }

  /** In a sealed room the same entry rotates the key, so the member reads nothing written after it. */
  async remove(name: string): Promise<void> {
    const agent = toId(name, 'agent name');
    await this.#write((composing) => ({
      type: 'remove',
      agent,
      rotation: this.#rotationAfter(composing, (rows) => removeMember(rows, agent)),
    }));
  }

  async leave(): Promise<void> {
    await this.#write(() => ({ type: 'leave' }));
  }

  async setCard(card: Card): Promise<void> {
    await this.#write(({ rows }) => {
      const now = cardOf(rows, this.#room.me);
      const unchanged = (card.scope ?? now.scope) === now.scope && (card.about ?? now.about) === now.about;
      return unchanged ? undefined : { type: 'card', ...card };
    });
  }

  async setStatus(state: Status['state'], text?: string): Promise<void> {
    if (text && !fitsBytes(text, MAX_STATUS_BYTES)) {
      refuse('text-too-long', 'A status is over the limit of 1 KiB.', 'Shorten it, or send a message.');
    }
    await this.#write(() => ({ type: 'status', state, text: text || undefined }));
  }

  /** Says who reads this seat's mail from now on. */
  async setListener(listener: Presence['listener']): Promise<void> {
    await this.#write(({ rows }) =>
      presenceOf(rows, this.#room.me)?.listener === listener ? undefined : { type: 'presence', listener },
    );
  }

  async #write(compose: (composing: Composing) => NewRecord | undefined): Promise<void> {
    await this.#room.write({ compose: (composing) => [compose(composing)].filter((record) => record !== undefined) });
  }

  #boxFor(rows: ReadRows, publicKey: string): string | undefined {
    if (roomState(rows).epoch === 0) return undefined;
    requireCurvePoint(publicKey);
    return boxTo([publicKey], this.#room.log.keys.current(rows))[publicKey];
  }

  #rotationAfter({ rows, time, scratch }: Composing, change: (rows: Rows) => void): Rotation | undefined {
    if (roomState(rows).epoch === 0) return undefined;
    const after = scratch();
    change(after);
    return this.#room.log.keys.rotate(rows, keyHolders(after, time), this.#room.me);
  }
}
