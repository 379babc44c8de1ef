import type { Identity } from './log/keys.ts';

/** Where one machine keeps its members' private keys. */
export interface Keyring {
  get(roomId: string, agent: string): Identity | undefined;
  /** Keeps the first key given for a seat and returns that one, so that racing joins agree. */
  add(roomId: string, agent: string, identity: Identity): Identity;
  /** Every seat that has a key here. A relay shows the hub's own log to any of them. */
  list?(): { roomId: string; agent: string }[];
}

export function memoryKeyring(): Keyring {
  const keys = new Map<string, Identity>();
  return {
    get: (roomId, agent): Identity | undefined => keys.get(`${roomId}/${agent}`),
    add(roomId, agent, identity): Identity {
      const kept = keys.get(`${roomId}/${agent}`) ?? identity;
      keys.set(`${roomId}/${agent}`, kept);
      return kept;
    },
    list: () =>
      [...keys.keys()].map((seat) => {
        const [roomId = '', agent = ''] = seat.split('/');
        return { roomId, agent };
      }),
  };
}
