import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';

/** Seeded chance and virtual time. Only one thing happens at once, so a seed always plays out the same way. */
export class World {
  now = Date.UTC(2027, 0, 1);
  /** While false, nothing goes wrong. */
  stormy = false;
  #timers = [];
  #chance;

  constructor(seed) {
    this.#chance = fc.sample(fc.noBias(fc.infiniteStream(fc.nat(2 ** 30 - 1))), { seed, numRuns: 1 })[0];
  }

  random = () => this.#chance.next().value / 2 ** 30;
  below = (limit) => Math.floor(this.random() * limit);
  pick = (choices) => choices[this.below(choices.length)];
  mishap = (probability) => this.stormy && this.random() < probability;

  sleep(milliseconds) {
    return new Promise((wake) => {
      const at = this.now + Math.ceil(milliseconds);
      this.#timers.splice(this.#timers.findLastIndex((timer) => timer.at <= at) + 1, 0, { at, wake });
    });
  }

  /** Moves time on until `work` has ended and nothing is left in flight. */
  async run(work) {
    let ended = false;
    const end = () => {
      ended = true;
    };
    work.then(end, end);
    for (let idleTurns = 0; idleTurns < 10; idleTurns++) {
      await setImmediate();
      const timer = this.#timers.shift();
      if (!timer) continue;
      this.now = timer.at;
      timer.wake();
      idleTurns = 0;
    }
    if (!ended) throw new Error('The simulation is stuck: something waits for nothing.');
    return work;
  }
}
