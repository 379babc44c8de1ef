import { expect, it } from 'vitest';
import { describeAlarm, RingiError, StoreError } from '../src/index.ts';
import { alarmBehind, alarmError, reworded, withoutPlace } from '../src/internals.ts';
import { vanishedAlarm } from '../src/log/alarms.ts';

it('rewording an error keeps all that a program goes by', () => {
  const cause = new Error('why');
  const held = new RingiError('claimed', 'Taken.', { kind: 'held', hint: 'Wait.', details: { by: 'ana' }, cause });
  const changed = reworded(held, { message: 'Line 2: Taken.', details: { line: 2 } });
  expect(changed).toMatchObject({ code: 'claimed', kind: 'held', message: 'Line 2: Taken.', hint: 'Wait.', cause });
  expect(changed.details).toEqual({ by: 'ana', line: 2 });
  const denied = new StoreError('denied', 'No.', { details: { refusal: 'stranger' } });
  expect(reworded(denied, { hint: 'Ask.' })).toMatchObject({ fault: 'denied', hint: 'Ask.', details: denied.details });
});

it("an alarm keeps the store's words apart, through an error too", () => {
  const alarm = vanishedAlarm(3, new StoreError('missing', 'No /srv/store.', { hint: 'Check /srv.' }));
  expect(describeAlarm(alarm)).toEqual({
    message: 'the store that held slot 3 is gone: No /srv/store',
    hint: 'Check /srv. If it was deleted, `ringi repair` writes it back.',
  });
  const carried = alarmBehind(reworded(alarmError(alarm), { message: 'Other words.' }));
  expect(carried).toEqual(alarm);
  expect(JSON.stringify(withoutPlace(carried))).not.toContain('/srv');
});
