import { isShutOut } from './errors.ts';
import type { Handles } from './handles.ts';
import type { Hub } from './hub.ts';
import { OPERATOR, toAgentId, toName } from './ids.ts';
import { decodeInvitation } from './log/invitation.ts';
import { Identity } from './log/keys.ts';
import type { Room } from './room/room.ts';
import { listingOf } from './rules/hub.ts';
import { refuse } from './rules/rule.ts';

export async function join(hub: Hub, handles: Handles, typedName: string, typedAgent: string): Promise<Room> {
  const [name, agent] = [toName(typedName, 'room name'), toAgentId(typedAgent)];
  // A relay tells only members a room's id, so until then the key is kept under the room's name.
  const keyFor = (roomId = name): Identity =>
    handles.keyring.add(roomId, agent, handles.keyring.get(name, agent) ?? Identity.generate());
  const askForAdmission = (error: unknown): never => {
    if (!isShutOut(error) || hub.operator) throw error;
    const { publicKey: key } = keyFor(hub.log.view((rows) => listingOf(rows, name))?.id);
    const hint = `The operator can admit it: ringi room admit ${agent} ${key} --room ${name}`;
    return refuse('not-admitted', `${agent} cannot read ${name} before it is admitted.`, hint, { details: { key } });
  };
  await hub.sync().catch(askForAdmission);
  const ref = await hub.findRoom(name);
  const room = handles.room(ref, { agent, identity: keyFor(ref.id) });
  await room.sync().catch(askForAdmission);
  if (room.members.admitted()) return room;
  if (room.members.get(agent)?.standing === 'member') {
    const { publicKey } = room.author.identity;
    refuse(
      'name-taken',
      `"${agent}" is already a member of ${ref.name}, with a key that this machine does not have.`,
      `Choose another name. If that key is lost, the operator can replace it: ringi room admit ${agent} ${publicKey} --room ${ref.name}`,
    );
  }
  if (hub.operator) await hub.seat(ref, OPERATOR).members.admit(agent, room.author.identity.publicKey);
  return room;
}

export async function redeem(hub: Hub, handles: Handles, text: string, typedAgent?: string): Promise<Room> {
  const {
    hub: { root },
    room: ref,
    secret,
    checkpoint,
    agent: invited,
  } = decodeInvitation(text);
  if (root !== hub.root) refuse('wrong-root', 'That invitation is for another hub.', 'Check where it came from.');
  const agent = toAgentId(
    typedAgent ??
      invited ??
      refuse('no-name', 'That invitation names no agent.', 'Choose a name with --as.', { kind: 'usage' }),
  );
  const identity = handles.keyring.add(ref.id, agent, Identity.generate());
  const room = handles.room(ref, { agent, identity });
  await handles.asGuest(ref, { agent, identity: Identity.fromSecret(secret) }, async (guest) => {
    await room.log.syncTo(checkpoint);
    await guest.members.redeem(identity.publicKey);
  });
  return room;
}
