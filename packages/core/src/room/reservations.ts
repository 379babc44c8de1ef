import { toId } from '../ids.ts';
import type { NewRecord } from '../log/change.ts';
import { checkLeaseCount, type Lease, leasesOf, liveLeases, type Place, placeKey } from '../rules/leases.ts';
import { refuse } from '../rules/rule.ts';
import { quote } from '../rules/typed-json.ts';
import type { Room } from './room.ts';

export interface Reservation extends Place {
  holder: string;
  shared: boolean;
  reason: string | null;
  until: string;
}

export interface ReserveOptions {
  /** Milliseconds until it expires; 30 minutes unless given. */
  lifetime?: number;
  /** Lets others share these files, but not reserve them alone. */
  shared?: boolean;
  reason?: string;
}

const HALF_HOUR = 1_800_000;

function toReservation({ repo, path, holder, shared, reason, until }: Lease): Reservation {
  return { repo, path, holder, shared: shared === true, reason: reason ?? null, until: new Date(until).toISOString() };
}

/** A folder may have appeared or gone since it was reserved, and its trailing slash with it. */
const looseKey = ({ repo, path }: Place): string => placeKey({ repo, path: path.replace(/\/$/, '') });

/** Who means to edit which files. Reservations exclude each other; they do not lock the files. */
export class Reservations {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  list(): Reservation[] {
    return this.#room.view((rows) => liveLeases(rows, this.#room.log.clock.now()).map(toReservation));
  }

  /** All or none. Reserving a path again renews it. */
  async reserve(
    wanted: readonly Place[],
    { lifetime = HALF_HOUR, shared, reason }: ReserveOptions = {},
  ): Promise<Reservation[]> {
    checkLeaseCount(wanted.length);
    const places = wanted.map(({ repo, path }) => ({ repo, path }));
    const record = {
      type: 'lease',
      places,
      seconds: Math.ceil(lifetime / 1000),
      shared: shared || undefined,
      reason: reason || undefined,
    };
    await this.#room.write({ compose: (): NewRecord[] => [record] });
    const keys = new Set(places.map(placeKey));
    const held = this.#room.view((rows) => leasesOf(rows, this.#room.me, 0));
    return held.filter((lease) => keys.has(placeKey(lease))).map(toReservation);
  }

  /** Ends these reservations, or all of the holder's. Only the operator may name another holder. */
  async release(places?: readonly Place[], options: { holder?: string } = {}): Promise<Reservation[]> {
    const holder = toId(options.holder ?? this.#room.me, 'agent name');
    let ended: Lease[] = [];
    await this.#room.write({
      compose: ({ rows, time }): NewRecord[] => {
        // One that has just expired was still rightly named.
        const held = leasesOf(rows, holder, 0);
        const [heldKeys, named] = [new Set(held.map(looseKey)), new Set((places ?? held).map(looseKey))];
        const unknown = places?.find((place) => !heldKeys.has(looseKey(place)));
        if (unknown)
          refuse('not-reserved', `${holder} has not reserved ${quote(unknown.path)}.`, 'See `reservations`.');
        ended = held.filter((lease) => lease.until > time && named.has(looseKey(lease)));
        return ended.length > 0
          ? [{ type: 'unlease', holder, places: ended.map(({ repo, path }) => ({ repo, path })) }]
          : [];
      },
    });
    return ended.map(toReservation);
  }
}
