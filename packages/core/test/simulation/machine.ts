import { Hub, memoryKeyring, memoryReplica, StoreError } from '../../src/index.ts';

const never = () => new Promise(() => {});
/** Below this many, signatures are checked on this thread. Other threads would make a run unrepeatable. */
const BATCH = 7;

/** The shared store as one process sees it: slow, lossy, at times away, and a place to die between two steps. */
function remoteStore({ world, store, weather }, machine, life) {
  async function step(delay) {
    if (world.mishap(weather.crash)) life.end();
    await world.sleep(delay);
    if (life.over) await never();
  }

  async function call(effect, lostAs) {
    await step(world.below(weather.latency));
    if (world.mishap(weather.outage)) world.pick([machine, world]).awayUntil = world.now + world.below(40_000);
    if (world.stormy && [machine, world].some(({ awayUntil }) => world.now < awayUntil)) {
      throw new StoreError('unreachable', 'The store is away.');
    }
    if (world.mishap(weather.loss)) {
      // The request is lost, or only the reply is, or it arrives long after its sender gave up.
      const delay = world.pick([undefined, 0, 0, world.below(30_000)]);
      if (delay !== undefined) void world.sleep(delay).then(effect);
      await step(world.below(5000));
      throw new StoreError(lostAs, 'No reply.');
    }
    const result = await effect();
    await step(world.below(weather.latency));
    return result;
  }

  return {
    async append(log, slot, entry) {
      const attachments = entry.attachments.map((file) => {
        const sent = [...file.open()];
        return { ...file, open: () => sent };
      });
      return call(() => store.append(log, slot, { ...entry, attachments }), 'unknown');
    },
    async *read(log, from, { limit = Infinity } = {}) {
      for (let next = from; next < from + limit; next += BATCH) {
        const options = { limit: Math.min(BATCH, from + limit - next) };
        const { value = [] } = await call(() => store.read(log, next, options).next(), 'unreachable');
        if (value.length > 0) yield value;
        if (value.length < BATCH) return;
      }
    },
    blob: (...args) => call(() => store.blob(...args), 'unreachable'),
    async close() {},
  };
}

/** A process can die just before a commit, which undoes it, or just after. Once dead it changes nothing. */
function mortalReplica({ world, weather }, replica, life) {
  function mayDie() {
    if (world.mishap(weather.crash)) life.end();
    if (life.over) throw new Error('This process is dead.');
  }
  return {
    ...replica,
    transaction(change) {
      const result = replica.transaction(() => {
        const changed = change();
        mayDie();
        return changed;
      });
      mayDie();
      return result;
    },
  };
}

/** What outlives a process: keys, replicas and a wrong clock. */
export class Machine {
  #scene;
  #root;
  #skew;
  #keyring = memoryKeyring();
  #replicas = new Map();

  constructor(scene, root) {
    this.#scene = scene;
    this.#root = root;
    this.#skew = scene.world.pick([0, 0, 5000, 7_200_000]) * (scene.world.random() - 0.5);
  }

  /** Starts a process. `death` resolves when it crashes. */
  boot() {
    const { world } = this.#scene;
    const life = { over: false };
    const death = new Promise((resolve) => {
      life.end = () => {
        life.over = true;
        resolve();
      };
    });
    const options = {
      root: this.#root,
      remote: true,
      keyring: this.#keyring,
      store: remoteStore(this.#scene, this, life),
      replica: (log) => {
        if (!this.#replicas.has(log)) this.#replicas.set(log, memoryReplica());
        return mortalReplica(this.#scene, this.#replicas.get(log), life);
      },
      clock: { now: () => world.now + this.#skew, random: world.random, sleep: (delay) => world.sleep(delay) },
    };
    return { options, hub: new Hub(options), life, death };
  }
}
