import { Hub, Identity, memoryStore } from '../src/index.ts';
import { encodeEntry } from '../src/internals.ts';

/** A room with its operator and some agents, all on one machine. */
export async function roomWith(agents: string[], { profile, sealed, ...machine }: Record<string, unknown> = {}) {
  const store = memoryStore();
  const root = Identity.generate();
  const hub = await Hub.create({ name: 'team', store, root, ...machine });
  if (profile) await hub.amend({ reason: 'add a profile', profiles: [profile] });
  const operator = await hub.createRoom('r', { profile: profile?.name, sealed });
  const seats = { operator };
  for (const agent of agents) seats[agent] = await hub.join('r', agent);
  const elsewhere = (options = {}) => Hub.open({ store, root: root.publicKey, ...options });
  return { hub, store, root, elsewhere, ...seats };
}

/** Signs records and puts them in the next slot, past the writer's dry run. */
export async function writeAround(room, records, header = {}, identity = room.author.identity) {
  await room.sync();
  const head = room.head();
  const body = records.map((record, index) => JSON.stringify({ key: `${head.slot}.${index}`, ...record })).join('\n');
  const fields = {
    room: room.id,
    slot: head.slot + 1,
    chain: head.hash,
    author: room.me,
    time: Date.now(),
    epoch: 0,
    blobs: [],
  };
  return putRaw(room, encodeEntry({ ...fields, ...header }, body, identity));
}

export async function putRaw(room, bytes) {
  await room.sync();
  const slot = room.head().slot + 1;
  await room.log.store.append(room.log.name, slot, { bytes, label: '', signals: [], attachments: [] });
  await room.sync();
  return (await room.verify()).excluded.find((excluded) => excluded.slot === slot) ?? { verdict: 'counted' };
}

export const subjects = (messages) => messages.map((message) => message.subject);
