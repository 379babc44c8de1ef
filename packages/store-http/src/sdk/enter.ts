import {
  decodeInvitation,
  Hub,
  type HubAnchor,
  Identity,
  isRingiError,
  type Keyring,
  type Machine,
  OPERATOR,
  RingiError,
  type Room,
  type RoomOptions,
} from '@ringi/core';
import { parseAddress } from '../address.ts';
import { httpStore } from '../http-store.ts';
import { Client, type Seat } from './client.ts';

/** A new private key. Keep it before you use it, and a failed attempt can be repeated. */
export const newSecret = (): string => Identity.generate().exportSecret();

function machineFor(url: string, identity: Identity): Machine {
  const keyring: Keyring = { get: () => identity, add: () => identity };
  // Not `remote`: an outbox in memory would lose what it holds, and read marks must reach the room to last.
  return { store: httpStore(url), keyring, remote: false, lazyFiles: true };
}

async function enter(
  typedUrl: string,
  identity: Identity,
  anchor: HubAnchor,
  open: (hub: Hub, machine: Machine) => Promise<Room>,
): Promise<Client> {
  const { base, place } = parseAddress(typedUrl);
  const url = `ringi+${base}/${place}`;
  const machine = machineFor(url, identity);
  const hub = new Hub({ ...machine, ...anchor });
  try {
    const room = await open(hub, machine);
    return new Client(hub, room, { url, genesis: anchor.genesis ?? hub.genesis });
  } catch (error) {
    await hub.close();
    throw error;
  }
}

/** Creates a room, sealed unless told, and its hub if there is none at `url`. The relay must allow `secret` as a root. */
export function createRoom(options: { url: string; name: string; secret: string } & RoomOptions): Promise<Client> {
  const { url, name, secret, ...roomOptions } = options;
  const root = Identity.fromSecret(secret);
  return enter(url, root, { root }, async (hub, machine) => {
    await hub.sync().catch(async (error: unknown) => {
      if (!isRingiError(error, 'no-hub')) throw error;
      await Hub.create({ ...machine, name: parseAddress(url).place, root });
    });
    return hub.createRoom(name, { ...roomOptions, sealed: roomOptions.sealed ?? true });
  });
}

/** `url` is needed when the invitation names a store that a relay stands in front of. */
export async function join(
  invitation: string,
  options: { as?: string; url?: string; secret?: string } = {},
): Promise<Client> {
  const { hub: anchor } = decodeInvitation(invitation);
  const url = options.url ?? anchor.url;
  if (url === undefined || (options.url === undefined && !/^ringi\+/i.test(url))) {
    throw new RingiError('no-relay', 'That invitation names no relay.', {
      kind: 'usage',
      hint: `Name the one that serves its hub: --url ringi+https://<host>/${anchor.name}`,
    });
  }
  const identity = Identity.fromSecret(options.secret ?? newSecret());
  return enter(url, identity, anchor, (hub) => hub.redeem(invitation, options.as));
}

/** Comes back to a seat that `Client.seat()` gave. */
export async function connect({ url, root, genesis, room: ref, agent, secret, checkpoint }: Seat): Promise<Client> {
  const identity = Identity.fromSecret(secret);
  return enter(url, identity, { root: agent === OPERATOR ? identity : root, genesis }, async (hub) => {
    const room = hub.seat(ref, agent);
    await room.log.syncTo(checkpoint).catch((error: unknown) => {
      if (!isRingiError(error, 'alarm')) throw error;
      throw new RingiError('alarm', 'ALARM: the relay no longer shows the history that this seat has seen.', {
        kind: 'alarm',
        hint: 'The room was deleted, wiped or edited. Ask its operator to run `ringi verify`.',
      });
    });
    return room;
  });
}
