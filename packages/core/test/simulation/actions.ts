// What members do. Each action writes down only what its caller was told, through `told`.
import { isRingiError } from '../../src/index.ts';
import { newRotation } from '../../src/log/room-keys.ts';
import { newSecretKey } from '../../src/log/seal.ts';

export const GRANT = { runs: 3, tokens: 250, 'run-tokens': 100 };
export const WORKERS = ['ana', 'ben', 'cal'];
/** May leave or be removed halfway. It only sends, and may lie when it falls to it to rotate the key. */
export const GUEST = 'dee';

async function send({ room, world, told, attempt }) {
  const subject = `${room.me} ${attempt.number}`;
  attempt.draft ??= {
    subject,
    to: [world.pick(WORKERS)],
    key: world.pick([undefined, subject]),
    files: world.pick([undefined, undefined, [{ path: 'f', bytes: Buffer.from(subject) }]]),
  };
  // Only a send with a key may be repeated after a crash.
  attempt.repeatable = attempt.draft.key !== undefined;
  try {
    told('sent', { ...attempt.draft, ...(await room.send(attempt.draft)) });
  } catch (error) {
    if (isRingiError(error) && attempt.tries === 1) told('failed', subject);
    throw error;
  }
}

async function claim({ room, world, told, tasks }) {
  const task = world.pick(tasks);
  await room.tasks.claim(task);
  told('claimed', { task, agent: room.me });
}

async function spend({ room, world, told, grant }) {
  const { id } = await room.runs.reserve({ host: 'exec', grant });
  told('reserved', id);
  await room.runs.settle(id, { outcome: 'ok', millis: 1, tokens: world.pick([undefined, 10, 100]) });
}

async function count({ room, told }) {
  await room.sync();
  const { value, version } = room.board.get('count');
  told('counted', (await room.board.set('count', value + 1, { ifVersion: version })).value);
}

export async function readMail({ room, told }) {
  await room.sync();
  const { messages } = room.inbox.read({ limit: 0 });
  for (const { id } of messages) told('shown', `${room.me} ${id}`);
  await room.inbox.markShown(messages);
}

const flush = ({ room }) => room.outbox.flush();
/** When it expires, whoever's clock says so first must rotate the key. */
const invite = ({ room }) => room.members.invite({ lifetime: 3000 });
const remove = ({ room }) => room.members.remove(GUEST);
const leave = ({ room }) => room.members.leave();

function sendFalsely(scene) {
  scene.room.log.keys.rotate = (_rows, holders) => newRotation(holders, newSecretKey());
  return send(scene);
}

export function actionsOf(agent, { liar }) {
  if (agent === 'operator') return [send, invite, remove];
  if (agent === GUEST) return liar ? [sendFalsely] : [send, send, send, send, send, send, send, leave];
  return [send, send, send, claim, claim, spend, spend, count, readMail, flush];
}
