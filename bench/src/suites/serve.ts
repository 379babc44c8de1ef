import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Bench, median } from '../bench.ts';
import { BIN, Machine } from '../cli.ts';
import { BODY, filledRoom } from '../fill.ts';
import { audience, open, rateOf, requestBytes } from '../http-load.ts';

export const TIMED: string[] = ['serve'];

const CLIENTS = 64;
const LISTENERS = 500;
const MESSAGE = JSON.stringify({ subject: 'Status', body: BODY, to: ['operator'] });

interface Running {
  port: number;
  barePort: number;
  /** One for each of `CLIENTS` seats. */
  tokens: string[];
  mib(): Promise<number>;
}

async function start(bench: Bench, machine: Machine): Promise<Running> {
  machine.ringi(['room', 'create', 'r']);
  const tokens = Array.from({ length: CLIENTS }, (_, n) => machine.ringi(['token', 'create', `r/a${n}`]).trim());
  const server = fork(BIN, ['serve', '--json', '--port', '0', '--max-rate', '1000000'], {
    execArgv: ['-r', fileURLToPath(new URL('../bare-server.cjs', import.meta.url))],
    env: machine.env,
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  bench.defer(() => server.kill('SIGKILL') && once(server, 'exit'));
  const [[barePort], [line]] = await Promise.all([once(server, 'message'), once(server.stdout ?? server, 'data')]);
  const memory = async (): Promise<{ rss: number }> =>
    (await fetch(`http://127.0.0.1:${barePort}/memory`)).json() as Promise<{ rss: number }>;
  return { port: JSON.parse(String(line)).port, barePort, tokens, mib: async () => (await memory()).rss / 2 ** 20 };
}

async function sends(bench: Bench, { port, barePort, tokens }: Running): Promise<void> {
  const posts = (path: string, seats: number): Buffer[] =>
    tokens.map((_, n) => requestBytes('POST', path, tokens[n % seats] ?? '', MESSAGE));
  const total = bench.quick ? 4000 : 20_000;
  for (const seats of [1, CLIENTS]) {
    const [bare, empty, sent]: [number[], number[], number[]] = [[], [], []];
    for (let round = 0; round < 3; round++) {
      bare.push(await rateOf(barePort, posts('/', seats), total));
      empty.push(await rateOf(port, posts('/v1/alive', seats), total));
      sent.push(await rateOf(port, posts('/v1/send', seats), total));
    }
    const [ours, route, floor] = [sent, empty, bare].map((rates) => Math.round(median(rates))) as [
      number,
      number,
      number,
    ];
    bench.report(`durable sends, ${CLIENTS} clients in ${seats === 1 ? 'one seat' : `${seats} seats`}`, {
      value: ours / route,
      unit: '× an empty route',
      atLeast: 0.333,
      detail: `${ours}/s against ${route}; node:http alone ${floor}`,
    });
  }
}

async function broadcasts(bench: Bench, { port, barePort, tokens }: Running): Promise<void> {
  const gets = (path: string): Buffer[] =>
    Array.from({ length: LISTENERS }, (_, n) => requestBytes('GET', path, tokens[n % CLIENTS] ?? ''));
  const [ours, bare] = [await audience(port, gets('/v1/events')), await audience(barePort, gets('/events'))];
  const [times, floor]: [number[], number[]] = [[], []];
  for (let round = 0; round < (bench.quick ? 30 : 200); round++) {
    floor.push(await bare.broadcast(requestBytes('POST', '/broadcast', '', MESSAGE)));
    await sleep(5);
    times.push(await ours.broadcast(requestBytes('POST', '/v1/send', tokens[0] ?? '', MESSAGE)));
    await sleep(5);
  }
  ours.close();
  bare.close();
  bench.report(`a durable send reaches ${LISTENERS} listeners`, {
    value: median(times) / median(floor),
    unit: '× a bare broadcast',
    atMost: 2,
    detail: `${median(times).toFixed(1)} ms against ${median(floor).toFixed(1)}`,
  });
}

/** With some listeners reading along, and some that never read. */
async function memory(bench: Bench, { port, tokens: [token = ''], mib }: Running): Promise<void> {
  const listen = requestBytes('GET', '/v1/events', token);
  const readers = await audience(port, Array(10).fill(listen));
  const stalled = await Promise.all(Array.from({ length: 10 }, () => open(port)));
  for (const socket of stalled) socket.on('error', () => {}).write(listen);
  const posts = Array(CLIENTS).fill(requestBytes('POST', '/v1/send', token, MESSAGE));
  const samples: number[] = [];
  for (let round = 0; round < 10; round++) {
    await rateOf(port, posts, bench.size(20_000));
    samples.push(await mib());
  }
  readers.close();
  for (const socket of stalled) socket.destroy();
  const [early, late] = [median(samples.slice(0, 5)), median(samples.slice(5))];
  bench.report("the server's most memory, after all of the above", {
    value: Math.max(...samples),
    unit: 'MiB',
    atMost: 250,
  });
  bench.report(`its growth over ${10 * bench.size(20_000)} more messages`, {
    value: late / early,
    unit: '× the first half',
    atMost: 1.1,
    detail: `${late.toFixed(0)} MiB against ${early.toFixed(0)}`,
  });
}

/** An everyday command on a hub of the relay, and the one-file client's, which reads the whole room each time. */
async function relayed(bench: Bench, machine: Machine, { port }: Running): Promise<void> {
  const url = `http://127.0.0.1:${port}`;
  machine.ringi(['hub', 'create', 'team', '--url', `ringi+${url}/team`]);
  const client = join(machine.folder, 'ringi.js');
  writeFileSync(client, await (await fetch(`${url}/client/ringi.js`)).text());
  await filledRoom(machine, bench.size(10_000), { hub: 'team' });
  await machine.reportStart('send through a relay, sealed', () => ['send', '-m', 'Status', '-m', BODY]);
  machine.node([client, 'join', JSON.parse(machine.ringi(['room', 'invite', '--as', 'b', '--json'])).invitation]);
  const ms = median(Array.from({ length: 5 }, () => machine.node([client, 'send', '-m', 'Status']).ms));
  bench.report(`send from the one-file client, ${bench.size(10_000)} messages`, {
    value: ms / machine.nodeStartMs(),
    unit: '× node -e 0',
    detail: `${ms.toFixed(0)} ms`,
  });
}

/** `ringi serve` on a local hub. */
export default async function serve(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  const running = await start(bench, machine);
  await sends(bench, running);
  await broadcasts(bench, running);
  await memory(bench, running);
  await relayed(bench, machine, running);
}
