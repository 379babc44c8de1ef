import { decodeEntry, HUB_LOG, roomLogName } from '@ringi/core/internals';
import { type Claim, hasAccess, listings, type Manifest, type Standing, wasDeleted } from '@ringi/core/relay';
import { HttpError } from '../http/errors.ts';
import type { Place, RelayedLog, RelayedLogs } from './logs.ts';

const INVITE = 'Ask the operator for an invitation (`ringi room invite`), then: ringi join <invitation>';
const REFUSALS: Partial<Record<Standing | 'deleted', [code: string, message: string]>> = {
  removed: ['not-a-member', 'This seat was removed from the room.'],
  left: ['not-a-member', 'This seat has left the room.'],
  deleted: ['room-deleted', 'The operator deleted the room.'],
  used: ['invitation-used', 'That invitation has been used.'],
  expired: ['invitation-expired', 'That invitation has expired.'],
  cancelled: ['invitation-cancelled', 'That invitation was cancelled when a member was removed.'],
};

/** What one key may do with one log, as the store stands at this request. */
export class Gate {
  readonly log: RelayedLog;
  readonly #logs: RelayedLogs;
  readonly #place: Place;
  readonly #name: string;
  readonly #claim: Claim;
  #standing: Standing | 'deleted';

  constructor(logs: RelayedLogs, place: Place, name: string, log: RelayedLog, claim: Claim) {
    this.log = log;
    this.#logs = logs;
    this.#place = place;
    this.#name = name;
    this.#claim = claim;
    this.#standing = log.roster.standing(claim.key, Date.now());
  }

  async isRoot(): Promise<boolean> {
    return (await this.#hub()).roster.state?.root === this.#claim.key;
  }

  async mayWrite(): Promise<boolean> {
    return this.#hasAccess() || this.isRoot();
  }

  /** The hub's own log is for everyone who is in one of its rooms. */
  async mayRead(): Promise<boolean> {
    if (await this.mayWrite()) return true;
    if (this.#name !== HUB_LOG) return false;
    const { key, room } = this.#claim;
    const listing = listings(this.log.roster.rows).find(({ id, name }) => id === room || name === room);
    if (!listing && wasDeleted(this.log.roster.rows, room)) this.#standing = 'deleted';
    if (!listing) return false;
    const { roster } = await this.#logs.open(this.#place, roomLogName(listing));
    this.#standing = roster.standing(key, Date.now());
    return this.#hasAccess();
  }

  /**
   * For a key that the log does not know yet: a new hub, or a member who writes back a history that the store lost.
   * Each entry must be signed for its slot by someone who could have sent it.
   */
  async requireVouched(from: number, manifest: Manifest, slots: readonly Uint8Array[]): Promise<void> {
    const { roster } = this.log;
    const starts = roster.length === 0;
    if (from === 0 && !starts && this.#name === HUB_LOG) {
      const hint = 'End the URL with another name, or ask its operator for an invitation.';
      throw new HttpError(403, 'hub-exists', `The relay already has a hub at /${this.#place.name}.`, hint);
    }
    const bringsOnlyItsFiles = manifest.every(({ attachments }, index) => {
      const signed = attachments.length > 0 ? decodeEntry(slots[index] as Uint8Array)?.blobs : [];
      return attachments.every((file) =>
        signed?.some(({ digest, size }) => digest === file.digest && size === file.size),
      );
    });
    const state = from === roster.length && bringsOnlyItsFiles && (await roster.vouchFor(slots, this.#claim.key));
    if (!state || this.#name !== (state.kind === 'hub' ? HUB_LOG : roomLogName(state))) throw this.refusal();
    if (!starts) return;
    const { roster: hub } = await this.#hub();
    if (hub.state) {
      if (hub.state.root !== state.root || wasDeleted(hub.rows, state.id)) throw this.refusal();
    } else if (!this.#place.allowsRoot(state.root)) {
      const hint = `Its operator can allow it, and then you can try again: ringi serve --allow-root ${state.root}`;
      throw new HttpError(403, 'root-not-allowed', 'The relay takes no hub from this root key.', hint);
    }
  }

  refusal(): HttpError {
    const [code, message] = REFUSALS[this.#standing] ?? [];
    if (code && message) return new HttpError(403, code, message, INVITE);
    const hint = `${INVITE}. If the relay lost data, the operator can run \`ringi repair\`.`;
    return new HttpError(403, 'stranger', "The relay serves only a room's members, and this key is not one.", hint);
  }

  #hasAccess(): boolean {
    return this.#standing !== 'deleted' && hasAccess(this.#standing);
  }

  async #hub(): Promise<RelayedLog> {
    return this.#name === HUB_LOG ? this.log : this.#logs.open(this.#place, HUB_LOG);
  }
}
