import { expect, test } from 'vitest';
import { CASES } from '../bench/src/matrix/cases.ts';
import { OPERATIONS } from '../bench/src/matrix/table.ts';

const SUITES = ['conversations', 'hosts', 'machine', 'outbox', 'serve', 'watch'];

test('the benchmark times every operation, and no other', async () => {
  const suites = await Promise.all(SUITES.map((name) => import(`../bench/src/suites/${name}.ts`)));
  const timed = [...Object.keys(CASES), ...suites.flatMap(({ TIMED }) => TIMED)];
  expect(timed.sort()).toEqual(OPERATIONS.map(({ name }) => name).sort());
});
