import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { openHub, type Room } from 'ringi';
import { type Bench, median, milliseconds } from '../bench.ts';
import { BIN, Machine } from '../cli.ts';
import { BODY, filledRoom } from '../fill.ts';
import { bareSend } from '../peers/floor.ts';
import { appendRate, batchRate } from '../peers/hypercore.ts';
import { signedGitMs } from '../peers/signed-git.ts';
import { againstRate, inFlight } from '../rates.ts';

const ROUNDS = 3;

async function freshRoom(bench: Bench, sealed: boolean): Promise<Room> {
  const hub = await openHub('local', { home: new Machine(bench).home });
  bench.defer(() => hub.close());
  const room = await hub.createRoom('r', { sealed });
  await hub.join('r', 'a');
  return room;
}

/** The medians of rounds in which the two take turns. */
async function inTurns(ours: () => Promise<number>, theirs: () => Promise<number>): Promise<[number, number]> {
  const rounds: [number, number][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await ours(), await theirs()]);
  return [median(rounds.map(([rate]) => rate)), median(rounds.map(([, rate]) => rate))];
}

async function library(bench: Bench, sealed: boolean): Promise<void> {
  const kind = sealed ? 'sealed' : 'plain';
  const sendRate = async (count: number, atOnce: number): Promise<number> => {
    const room = await freshRoom(bench, sealed);
    return inFlight(count, atOnce, (n) => room.send({ subject: `Status ${n}`, body: BODY, to: ['a'] }));
  };
  const [few, many, bulk] = [bench.size(10_000), bench.size(40_000), bench.size(100_000)];
  const target = (ratio: number): number | undefined => (sealed ? undefined : ratio);
  const single = await inTurns(
    () => sendRate(few, 1),
    () => inFlight(few, 1, bareSend(bench)),
  );
  bench.report(`library, one awaited durable send, ${kind}`, againstRate(...single, 'bare loop', target(0.75)));
  const crowd = await inTurns(
    () => sendRate(many, 64),
    () => appendRate(bench, many, 64),
  );
  bench.report(`library, 64 durable sends in flight, ${kind}`, againstRate(...crowd, 'hypercore', target(3)));
  const batch = await inTurns(
    () => sendRate(bulk, 1000),
    () => batchRate(bench, bulk),
  );
  bench.report(`library, bulk import of ${bulk}, ${kind}`, againstRate(...batch, 'hypercore', target(0.5)));
}

async function processes(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  await filledRoom(machine, 100);
  const each = bench.quick ? 5 : 25;
  const write = async (): Promise<void> => {
    for (let n = 0; n < each; n++)
      await promisify(execFile)(process.execPath, [BIN, 'send', '--to', 'a', '-m', 'Status', '-m', BODY], {
        env: machine.env,
      });
  };
  const ours = await milliseconds(() => Promise.all(Array.from({ length: 8 }, write)));
  const theirs = await signedGitMs(bench, 8, each, BODY);
  bench.report(
    `8 CLI processes × ${each} sends`,
    againstRate((8000 * each) / ours, (8000 * each) / theirs, 'signed git', 1),
  );
}

/** Writing to a local hub, against the floor and the peers. */
export default async function appends(bench: Bench): Promise<void> {
  // First, while this process is small: git starts many more processes than ringi, and forking a large one is slow.
  await processes(bench);
  await library(bench, false);
  await library(bench, true);
}
