import { RingiError } from '../errors.ts';
import { OPERATOR } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import type { ReadRows, Replica } from '../replica.ts';
import { boxOf, type EpochRow, epochOf, type Rotation } from '../rules/epochs.ts';
import { roomState, slotOf } from '../rules/state.ts';
import { slotAt } from './accept.ts';
import { decodeEntry } from './entry.ts';
import { sha256 } from './hash.ts';
import type { Identity } from './keys.ts';
import { allHold, boxTo, newSecretKey, seal, unbox, unseal } from './seal.ts';

/** A fresh room key for `holders`, with the old one sealed under it so that late joiners can read from the start. */
export function newRotation(holders: Iterable<string>, previous?: Uint8Array): Rotation {
  const key = newSecretKey();
  return { check: sha256(key), previous: previous && seal(previous, key), boxes: boxTo(holders, key) };
}

/**
 * The room keys that this machine has opened. It takes them only from a sound rotation: one that gives every holder its
 * key, and with it all earlier ones. So either all holders read an epoch, or none does and the root can skip it.
 */
export class RoomKeys {
  readonly #replica: Replica;
  readonly #identities = new Map<string, Identity>();
  readonly #byEpochId = new Map<string, Uint8Array>();
  readonly #unsaved = new Map<string, Uint8Array>();
  /** Checking a rotation costs as much as making it, which is too much for every poll. */
  readonly #failed = new Set<string>();

  constructor(replica: Replica) {
    this.#replica = replica;
  }

  addIdentity(identity: Identity): void {
    this.#identities.set(identity.publicKey, identity);
  }

  known(rows: ReadRows, epoch: number): Uint8Array | undefined {
    const id = epochOf(rows, epoch)?.id;
    if (!id) return undefined;
    const cached = this.#byEpochId.get(id);
    if (cached) return cached;
    const noted = this.#replica.notes.get<string>(`key/${id}`);
    if (noted) this.#byEpochId.set(id, Buffer.from(noted, 'base64'));
    return this.#byEpochId.get(id);
  }

  current(rows: ReadRows): Uint8Array {
    const key = this.#newest(rows);
    if (!key) throw this.lack(rows);
    return key;
  }

  /** Why this machine cannot seal, or read everything. */
  lack(rows: ReadRows): RingiError {
    const { epoch, name } = roomState(rows);
    if (this.#newest(rows)) {
      return new RingiError('busy', `This machine has the key of ${name}, but has not yet read the room with it.`, {
        kind: 'conflict',
        hint: 'Try again.',
      });
    }
    const row = epochOf(rows, epoch);
    const holds = [...this.#identities.keys()].some((publicKey) => boxOf(rows, publicKey)?.epoch === epoch);
    if (!row || !holds) {
      return new RingiError('no-room-key', `${name} is sealed, and no member on this machine holds its current key.`, {
        hint: 'Ask the operator to admit you.',
      });
    }
    const [by, slot] = [row.by, slotOf(row.position)];
    // An alarm, not a refusal: what waits to be written is not at fault, and must go on waiting.
    return new RingiError('false-rotation', `In slot ${slot}, ${by} handed out a false key for ${name}.`, {
      kind: 'alarm',
      hint: `Nothing can be sealed until the operator runs: ringi room remove ${by} --room ${name}`,
      details: { by, slot },
    });
  }

  /** The rotation that ends the current epoch. The root's goes back to the last sound one. */
  rotate(rows: ReadRows, holders: Iterable<string>, author: string): Rotation {
    const { epoch, root } = roomState(rows);
    const identity = this.#identities.get(root);
    if (author === OPERATOR && identity) {
      for (let from = epoch; from > 0; from--) {
        const key = this.known(rows, from) ?? this.#soundKey(rows, from, identity);
        if (key) return { ...newRotation(holders, key), resumes: from < epoch ? from : undefined };
      }
    }
    return newRotation(holders, this.current(rows));
  }

  /** Opens the newest box of each identity, and from there every earlier key, and keeps them in the replica. */
  unlock(rows: ReadRows): void {
    this.#openBoxes(rows);
    if (this.#unsaved.size === 0) return;
    this.#replica.transaction(() => {
      for (const [id, key] of this.#unsaved) this.#replica.notes.put(`key/${id}`, Buffer.from(key).toString('base64'));
    });
    this.#unsaved.clear();
  }

  /** Another process may have folded a rotation since this one last unlocked. */
  #newest(rows: ReadRows): Uint8Array | undefined {
    const { epoch } = roomState(rows);
    if (!this.known(rows, epoch)) this.#openBoxes(rows);
    return this.known(rows, epoch);
  }

  /** Writes nothing, so it can run in a snapshot. */
  #openBoxes(rows: ReadRows): void {
    for (const identity of this.#identities.values()) {
      const boxed = boxOf(rows, identity.publicKey);
      if (!boxed || this.known(rows, boxed.epoch)) continue;
      const attempt = `${epochOf(rows, boxed.epoch)?.id} ${boxed.box}`;
      if (this.#failed.has(attempt)) continue;
      const opened = this.#open(rows, boxed.epoch, unbox(boxed.box, identity));
      if (!opened) this.#failed.add(attempt);
      for (const [id, key] of opened ?? []) {
        this.#byEpochId.set(id, key);
        this.#unsaved.set(id, key);
      }
    }
  }

  #soundKey(rows: ReadRows, epoch: number, holder: Identity): Uint8Array | undefined {
    const key = unbox(this.#boxesOf(epochOf(rows, epoch))?.[holder.publicKey] ?? '', holder);
    return this.#open(rows, epoch, key) && key;
  }

  /** If the rotation is sound and `newest` is its key: that, and the earlier keys that are not known yet. */
  #open(rows: ReadRows, start: number, newest: Uint8Array | undefined): Map<string, Uint8Array> | undefined {
    const opened = new Map<string, Uint8Array>();
    for (let [epoch, key] = [start, newest]; epoch > 0; ) {
      const row = epochOf(rows, epoch);
      if (!key || sha256(key) !== row?.check) return undefined;
      if (this.known(rows, epoch)) break;
      opened.set(row.id, key);
      [epoch, key] = [row.follows, unseal(row.previous ?? '', key)];
    }
    const boxes = this.#boxesOf(epochOf(rows, start));
    return newest && boxes && allHold(boxes, newest) ? opened : undefined;
  }

  /** From the entry itself: as rows, the boxes of all epochs would grow with the square of the membership. */
  #boxesOf(row: EpochRow | undefined): Rotation['boxes'] | undefined {
    if (!row) return undefined;
    const accepted = slotAt(this.#replica, slotOf(row.position));
    const records = accepted && decodeEntry(accepted.bytes)?.content;
    const record = Array.isArray(records) ? records[row.position % LIMITS.entryRecords] : undefined;
    return (record?.rotation as Rotation | undefined)?.boxes;
  }
}
