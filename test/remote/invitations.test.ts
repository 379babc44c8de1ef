import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { subjects } from '../support/cli.ts';
import { places } from './places.ts';
import { invited, machineAt, team, writeIn } from './team.ts';

const { 'a git path': create } = places();

it.each(['--sealed', '--plain'])('uninvite closes what is open in a %s room, and the members stay', async (privacy) => {
  const place = await create();
  const { operator, ana } = await team(place, ['ana'], [privacy]);
  const { invitation } = await operator.json(['room', 'invite', '--uses', '3']);
  expect(await operator.json(['room', 'uninvite'])).toMatchObject({ cancelled: 1 });
  expect(await operator.json(['room', 'uninvite'])).toMatchObject({ cancelled: 0 });
  await operator.json(['send', '-m', 'AFTER-cancelling']);

  const finder = machineAt(place).chat('finder');
  expect(await finder.fails(['join', invitation, '--as', 'eve'])).toMatchObject({ code: 'invitation-cancelled' });
  const fetched = readdirSync(finder.home, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .some((item) => readFileSync(join(item.parentPath, item.name), 'latin1').includes('AFTER-cancelling'));
  expect(fetched).toBe(privacy === '--plain');
  for (const member of [ana, await invited(place, operator, 'ben')])
    expect(subjects(await member.json(['agent', 'log']))).toEqual(['AFTER-cancelling']);
});

it('a watcher joins by invitation, spends it only once it can run, and restarts with the same command', async () => {
  const place = await create();
  const { operator } = await team(place, []);
  const other = machineAt(place);
  const file = writeIn(other, 'invitation.txt', await operator.text(['room', 'invite']));
  const watch = (seat, ...flags) => ['watch', seat, '--invitation', file, '--once', '--exec', 'true', ...flags];
  expect((await other.fails(['watch', `../${file}`, '--exec', 'true'])).hint).toContain('--invitation <file>');
  expect(await other.fails(watch('elsewhere/bob'))).toMatchObject({ hint: 'Name the seat r/bob.' });
  expect(await other.json(watch('r/bob', '--dry-run'))).toMatchObject({ seat: 'team:r/bob', jobs: [] });
  expect((await operator.json(['members'])).members).toHaveLength(1);

  expect(await other.fails(watch('r/bob', '--url', other.cwd))).toMatchObject({ code: 'store-missing' });
  expect(await other.json(watch('r/bob'))).toEqual({ seat: 'team:r/bob', runs: [] });
  await operator.json(['send', '--to', 'bob', '-m', 'Wake up']);
  expect((await other.json(watch('r/bob'))).runs).toMatchObject([{ outcome: 'ok' }]);
  expect(subjects(await other.json(['log']))).toEqual(['Wake up']);
  expect(await machineAt(place).fails(watch('r/cal'), { cwd: other.cwd })).toMatchObject({ code: 'invitation-used' });
});
