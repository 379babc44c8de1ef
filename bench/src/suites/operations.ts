import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openHub } from 'ringi';
import { Bench, median } from '../bench.ts';
import { filledRoom } from '../fill.ts';
import { operatorOn, STORES, type StoreName } from '../hubs.ts';
import { CASES, WHOLE_ROOM } from '../matrix/cases.ts';
import { doorsOf } from '../matrix/doors.ts';
import { OPERATIONS } from '../matrix/table.ts';

interface Setting {
  store: StoreName;
  seal: 'plain' | 'sealed';
  messages: number;
}

/** `ratio` is to `node -e 0`. */
type Timing = Setting & { operation: string; kind: 'reads' | 'writes'; door: string; ratio: number };

const WORST = 10;
/** Below this share of Node's start, a doubling is noise. */
const NOTICEABLE = 0.25;

async function timeAll(bench: Bench, setting: Setting): Promise<Timing[]> {
  const { store, seal, messages } = setting;
  const machine = await operatorOn(bench, store);
  await filledRoom(machine, messages, { hub: store, flags: [`--${seal}`] });
  const deciders = Object.fromEntries(['a', 'l', 'm', 'h'].map((agent) => [agent, { runs: 1000 }]));
  writeFileSync(join(machine.folder, 'authority.json'), JSON.stringify({ decide: deciders }));
  machine.ringi(['hub', 'amend', '-m', 'Let the seats decide', '--authority', 'authority.json']);
  machine.ringi(['room', 'rebase-contract', 'r']);
  const doors = await doorsOf(bench, machine, store);
  const hub = await openHub(store, { home: machine.home });
  bench.defer(() => hub.close());
  const operator = await hub.room('r');
  await hub.join('r', 'l');

  console.log(`\n${store}, ${seal}, ${messages} messages, × node -e 0`);
  console.log(''.padEnd(22), ...doors.map(({ name }) => name.padStart(8)));
  const timings: Timing[] = [];
  let calls = 0;
  for (const [name, prepare] of Object.entries(CASES)) {
    const operation = OPERATIONS.find((each) => each.name === name);
    if (!operation) throw new Error(`There is no operation ${name}.`);
    const kind = operation.readOnly ? 'reads' : 'writes';
    const start = machine.nodeStartMs(5);
    const cells: string[] = [];
    for (const door of doors) {
      const me = await hub.room('r', door.agent);
      const samples: number[] = [];
      for (let round = 0; round < (WHOLE_ROOM.includes(name) ? 1 : bench.quick ? 3 : 5); round++) {
        const ms = await door.time(operation, await prepare({ hub, operator, me, fresh: `n${calls++}` }));
        if (ms !== undefined) samples.push(ms);
      }
      const ratio = median(samples) / start;
      if (samples.length > 0) timings.push({ ...setting, operation: name, kind, door: door.name, ratio });
      cells.push((samples.length > 0 ? ratio.toFixed(ratio < 1 ? 3 : 2) : '-').padStart(8));
    }
    console.log(name.padEnd(22), ...cells);
  }
  return timings;
}

const label = ({ operation, door, store, seal, messages }: Timing): string =>
  `${operation}, ${door}, ${store}, ${seal}, ${messages}`;

function summarise(bench: Bench, timings: Timing[]): void {
  const bounded = timings.filter(({ operation }) => !WHOLE_ROOM.includes(operation));
  console.log('\nThe median operation, and the slowest but for those that read the whole room');
  const groupOf = ({ store, seal, messages, door, kind }: Timing): string =>
    `${store}, ${seal}, ${messages}, ${door} ${kind}`;
  for (const group of new Set(bounded.map(groupOf))) {
    const sorted = bounded.filter((each) => groupOf(each) === group).sort((a, b) => b.ratio - a.ratio);
    const detail = `slowest: ${sorted[0]?.operation}, ${sorted[0]?.ratio.toPrecision(3)}`;
    bench.report(group, { value: median(sorted.map(({ ratio }) => ratio)), unit: '× node -e 0', detail });
  }
  console.log("\nWhat grows most with the room's size");
  const small = new Map(bounded.map((timing) => [label(timing), timing.ratio]));
  const grown = bounded
    .filter(({ messages, ratio }) => messages > 100 && ratio > NOTICEABLE)
    .map((timing) => ({
      timing,
      value: timing.ratio / (small.get(label({ ...timing, messages: 100 })) ?? Number.NaN),
    }))
    .filter(({ value }) => !Number.isNaN(value));
  for (const { timing, value } of grown.sort((a, b) => b.value - a.value).slice(0, WORST))
    bench.report(label(timing), { value, unit: '× at 100 messages', detail: `${timing.ratio.toFixed(2)} × node -e 0` });
}

/** Each operation on a room, through each interface, on each store. RINGI_BENCH_ONLY=git,sealed picks settings. */
export default async function operations(bench: Bench): Promise<void> {
  const settings = STORES.flatMap((store) =>
    (['plain', 'sealed'] as const).flatMap((seal) =>
      [100, bench.size(100_000)].map((messages): Setting => ({ store, seal, messages })),
    ),
  );
  if (!bench.quick) settings.push({ store: 'local', seal: 'plain', messages: 1_000_000 });
  const wanted = process.env.RINGI_BENCH_ONLY?.split(',') ?? [];
  const timings: Timing[] = [];
  for (const setting of settings) {
    if (!wanted.every((word) => Object.values(setting).map(String).includes(word))) continue;
    // Its servers and files go before the next setting starts.
    const part = new Bench(bench.quick);
    timings.push(...(await timeAll(part, setting).finally(() => part.cleanUp())));
  }
  summarise(bench, timings);
}
