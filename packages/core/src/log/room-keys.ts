import { RingiError } from '../errors.ts';
import type { ReadRows, Replica } from '../replica.ts';
import { boxOf, epochOf, type Rotation } from '../rules/epochs.ts';
import { roomState } from '../rules/state.ts';
import { sha256 } from './hash.ts';
import type { Identity } from './keys.ts';
import { boxTo, newSecretKey, seal, unbox, unseal } from './seal.ts';

export const noRoomKey = (): RingiError =>
  new RingiError('no-room-key', 'This room is sealed, and no member on this machine holds its current key.', {
    hint: 'Ask the operator to admit you again.',
  });

/** A fresh room key for `holders`, with the old one sealed under it so that late joiners can read from the start. */
export function newRotation(holders: Iterable<string>, previous?: Uint8Array): Rotation {
  const key = newSecretKey();
  return { check: sha256(key), previous: previous && seal(previous, key), boxes: boxTo(holders, key) };
}

/** The room keys that this machine has opened. Filed by their hash, so a wrong one can never displace a right one. */
export class RoomKeys {
  readonly #replica: Replica;
  readonly #identities = new Map<string, Identity>();
  readonly #byCheck = new Map<string, Uint8Array>();

  constructor(replica: Replica) {
    this.#replica = replica;
  }

  addIdentity(identity: Identity): void {
    this.#identities.set(identity.publicKey, identity);
  }

  known(rows: ReadRows, epoch: number): Uint8Array | undefined {
    const check = epochOf(rows, epoch)?.check;
    if (!check) return undefined;
    const cached = this.#byCheck.get(check);
    if (cached) return cached;
    const noted = this.#replica.notes.get<string>(`key/${check}`);
    if (noted) this.#byCheck.set(check, Buffer.from(noted, 'base64'));
    return this.#byCheck.get(check);
  }

  current(rows: ReadRows): Uint8Array {
    const key = this.known(rows, roomState(rows).epoch);
    if (!key) throw noRoomKey();
    return key;
  }

  /** Opens the newest box of each identity, and from there every earlier key. */
  unlock(rows: ReadRows): void {
    for (const identity of this.#identities.values()) {
      const boxed = boxOf(rows, identity.publicKey);
      if (!boxed || this.known(rows, boxed.epoch)) continue;
      const opened: Uint8Array[] = [];
      let key = unbox(boxed.box, identity);
      for (let epoch = boxed.epoch; key; epoch--) {
        const { check, previous } = epochOf(rows, epoch) ?? {};
        if (sha256(key) !== check) break;
        opened.push(key);
        key = previous && !this.known(rows, epoch - 1) ? unseal(previous, key) : undefined;
      }
      this.#replica.transaction(() => {
        for (const key of opened) this.#replica.notes.put(`key/${sha256(key)}`, Buffer.from(key).toString('base64'));
      });
    }
  }
}
