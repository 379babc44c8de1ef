import { createRequire } from 'node:module';
import { type Bench, milliseconds } from '../bench.ts';
import { inFlight } from '../rates.ts';

interface Core {
  key: Buffer;
  ready(): Promise<void>;
  append(blocks: Buffer | Buffer[]): Promise<unknown>;
  replicate(initiator: boolean): NodeJS.ReadWriteStream;
  download(range: { start: number; end: number }): { done(): Promise<void> };
  close(): Promise<void>;
}

const BLOCK = Buffer.alloc(200, 'x');
const BATCH = 1000;

/** hypercore signs but does not sync, folds nothing, and takes one process only. It is an optional dependency. */
async function open(bench: Bench, key?: Buffer): Promise<Core> {
  const Hypercore = createRequire(import.meta.url)('hypercore');
  const core: Core = new Hypercore(bench.folder(), key);
  await core.ready();
  bench.defer(() => core.close());
  return core;
}

async function fill(core: Core, blocks: number): Promise<void> {
  for (let done = 0; done < blocks; done += BATCH) await core.append(Array(Math.min(BATCH, blocks - done)).fill(BLOCK));
}

export async function appendRate(bench: Bench, blocks: number, atOnce: number): Promise<number> {
  const core = await open(bench);
  return inFlight(blocks, atOnce, () => core.append(BLOCK));
}

export async function batchRate(bench: Bench, blocks: number): Promise<number> {
  const core = await open(bench);
  return (blocks * 1000) / (await milliseconds(() => fill(core, blocks)));
}

export async function replicationMs(bench: Bench, blocks: number): Promise<number> {
  const source = await open(bench);
  await fill(source, blocks);
  const copy = await open(bench, source.key);
  return milliseconds(() => {
    const stream = source.replicate(true);
    stream.pipe(copy.replicate(false)).pipe(stream);
    return copy.download({ start: 0, end: blocks }).done();
  });
}
