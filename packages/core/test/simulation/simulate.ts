import { Hub, Identity, isRingiError, memoryStore } from '../../src/index.ts';
import { actionsOf, GRANT, GUEST, readMail, WORKERS } from './actions.ts';
import { Machine } from './machine.ts';
import { checkPromises } from './promises.ts';
import { World } from './world.ts';

const ACTIONS_PER_SHELL = 5;
/** Two of them share one seat and its replica. */
const SHELLS = ['operator', GUEST, ...WORKERS, 'ana'];

async function setUp(scene) {
  const root = Identity.generate();
  const machines = { operator: new Machine(scene, root) };
  const hub = await Hub.create({ name: 'team', ...machines.operator.boot().options });
  const operator = await hub.createRoom('r', { sealed: scene.sealed });
  for (const agent of [...WORKERS, GUEST]) {
    machines[agent] = new Machine(scene, root.publicKey);
    const room = await machines[agent].boot().hub.join('r', agent);
    await operator.members.admit(agent, room.author.identity.publicKey);
  }
  const [{ id: grant }, ...tasks] = await Promise.all([
    operator.decisions.createGrant({ subject: 'budget', budget: GRANT }),
    ...['one', 'two'].map((subject) => operator.send({ subject, claimable: true })),
  ]);
  // It expires as the storm begins, so the first to write rotates the key.
  if (scene.liar) await operator.members.invite({ lifetime: 1 });
  const ref = { name: operator.name, id: operator.id };
  for (const [agent, machine] of Object.entries(machines)) await machine.boot().hub.seat(ref, agent).sync();
  return { root, machines, ref, grant, tasks: tasks.map(({ id }) => id) };
}

/** Runs actions one after another, and starts a new process whenever one dies. */
async function runShell(scene, agent, shell) {
  const { world, heard, machines, ref } = scene;
  let process;
  for (let step = 0; step < ACTIONS_PER_SHELL; step++) {
    const action = world.pick(actionsOf(agent, scene));
    const attempt = { number: `${shell}.${step}`, tries: 0 };
    do {
      await world.sleep(world.below(1000));
      if (!process || process.life.over) process = machines[agent].boot();
      const { hub, life, death } = process;
      const told = (what, fact) => life.over || heard[what].push(fact);
      attempt.tries++;
      const acting = action({ ...scene, room: hub.seat(ref, agent), told, attempt }).catch((error) => {
        if (life.over) return;
        const isEarned = scene.liar && isRingiError(error, 'false-rotation') && error.details.by === GUEST;
        if (!isRingiError(error) || (error.kind === 'alarm' && !isEarned)) throw error;
        told('errors', error.code);
      });
      await Promise.race([acting, death.then(() => heard.errors.push('crash'))]);
    } while (process.life.over && attempt.repeatable);
  }
}

async function calmDown({ machines, ref, heard, liar }) {
  const rooms = {};
  if (liar) {
    await machines.operator
      .boot()
      .hub.seat(ref, 'operator')
      .members.remove(GUEST)
      .catch((error) => {
        if (!isRingiError(error, 'unknown-member')) throw error;
      });
  }
  for (const [agent, machine] of Object.entries(machines)) {
    rooms[agent] = machine.boot().hub.seat(ref, agent);
    await rooms[agent].outbox.flush();
    await rooms[agent].runs.flush();
  }
  for (const room of Object.values(rooms)) await readMail({ room, told: (what, fact) => heard[what].push(fact) });
  return rooms;
}

/** Joins by invitation, so it takes the history on a checkpoint, and its keys from the newest. */
async function welcome(scene) {
  const invitation = await scene.machines.operator.boot().hub.invite(scene.ref.name, { lifetime: 86_400_000 });
  return new Machine(scene, scene.root.publicKey).boot().hub.redeem(invitation, 'newcomer');
}

/** Plays one seed and throws if a promise is broken. Returns what happened. */
export async function simulate(seed) {
  const world = new World(seed);
  const weather = {
    latency: world.pick([2, 100, 2000]),
    loss: world.pick([0, 0.05, 0.3]),
    outage: world.pick([0, 0.005, 0.03]),
    crash: world.pick([0, 0.01, 0.05]),
  };
  const heard = { sent: [], failed: [], claimed: [], reserved: [], counted: [], shown: [], errors: [] };
  const sealed = world.below(5) === 0;
  const scene = { world, weather, heard, sealed, liar: sealed && world.below(2) === 0, store: memoryStore() };
  Object.assign(scene, await world.run(setUp(scene)));

  world.stormy = true;
  await world.run(Promise.all(SHELLS.map((agent, shell) => runShell(scene, agent, shell))));
  world.stormy = false;

  const rooms = await world.run(calmDown(scene));
  rooms.newcomer = await world.run(welcome(scene));
  await world.run(Promise.all(Object.values(rooms).map((room) => room.sync())));
  const fresh = new Machine(scene, scene.root).boot().hub.seat(scene.ref, 'operator');
  await world.run(fresh.sync().then(() => checkPromises({ ...scene, rooms, fresh })));
  const order = fresh.messages.list({ limit: 0 }).map(({ subject, slot, time }) => `${slot} ${time} ${subject}`);
  return { heard, order };
}
