// Runs one suite for run.ts, and tells it what was missed.
import { Bench } from './bench.ts';

const bench = new Bench(process.argv.includes('--quick'));
try {
  const suite: { default(bench: Bench): Promise<void> } = await import(`./suites/${process.argv[2]}.ts`);
  await suite.default(bench);
} finally {
  await bench.cleanUp();
}
for (const what of bench.missed) process.send?.(what);
