import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { places } from '../remote/places.ts';
import { team } from '../remote/team.ts';
import { until } from '../support/waiting.ts';
import { startWatcher } from './support.ts';

const { 'a git path': create } = places();

test('an idle watcher says that its store was wiped, and goes on once it is repaired', async () => {
  const place = await create();
  const { operator } = await team(place, []);
  const { events } = await startWatcher(operator, 'r/bob', ['--join', '--exec', 'true']);
  // In one step, so that the watcher never sees half a repository.
  renameSync(place.url, `${place.url}.gone`);
  await until(() => events('unreachable').length > 0);
  expect(events('unreachable')).toMatchObject([{ message: expect.stringMatching(/^ALARM.*ringi repair/) }]);

  await operator.json(['repair']);
  await until(() => events('reachable').length > 0);
  await operator.json(['send', '--to', 'bob', '-m', 'Still there?']);
  await until(() => events('settled').length > 0);
  expect(events('settled')).toMatchObject([{ run: { outcome: 'ok' } }]);
});
