import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localRoom, scratch, subjects } from '../support/cli.ts';
import { git } from '../support/git-server.ts';
import { places } from './places.ts';
import { follow, invited, team, writeIn } from './team.ts';

const PLACES = places();
const PATCH = 'SECRET-content: the cap is 99\n';

/** The demo's story. It knows nothing of where the room is. Every word that a sealed room must hide is marked. */
async function fixAndReview({ operator, codex, claude }) {
  const { id } = await operator.json([
    'send',
    '--task',
    '--assign',
    'codex',
    '-m',
    'SECRET-subject',
    '-m',
    'SECRET-body',
  ]);
  expect((await codex.json(['agent', 'inbox'])).messages).toMatchObject([
    { id, trust: 'operator', state: 'submitted' },
  ]);
  const attach = ['--attach', writeIn(codex, 'SECRET-name.patch', PATCH)];
  const ask = await codex.json([
    'agent',
    'reply',
    id,
    '--to',
    'claude',
    '--state',
    'working',
    '-m',
    'Review',
    ...attach,
  ]);
  expect(subjects(await claude.json(['agent', 'inbox']))).toEqual(['Review']);
  await claude.json(['agent', 'get', ask.id, '-o', '.']);
  expect(readFileSync(join(claude.cwd, 'SECRET-name.patch'), 'utf8')).toBe(PATCH);
  expect((await claude.fails(['agent', 'reply', ask.id, '--state', 'completed', '-m', 'Mine'])).exit).toBe(1);
  await claude.json(['agent', 'reply', ask.id, '-m', 'Looks right']);
  expect(subjects(await codex.json(['agent', 'wait']))).toEqual(['Looks right']);
  await codex.json(['agent', 'reply', id, '--state', 'completed', '-m', 'Done']);
  expect((await operator.json(['tasks', '--all'])).tasks).toMatchObject([{ id, state: 'completed' }]);
  expect((await operator.json(['read', id])).readBy).toEqual(['codex']);
  expect((await operator.json(['signals'])).signals.map(({ name }) => name)).toContain(`state.completed/${id}`);
  await operator.json(['room', 'archive', 'r']);
  expect(await codex.fails(['agent', 'send', '-m', 'late'])).toMatchObject({ code: 'archived' });
  const { hash } = await operator.json(['head']);
  for (const each of [operator, claude])
    expect(await each.json(['verify', '--head', hash])).toMatchObject({ ok: true, voids: 0 });
  return id;
}

it('passes in one home', async () => {
  await fixAndReview(await localRoom(['codex', 'claude']));
});

describe.each(Object.entries(PLACES))('three homes on %s', (_name, create) => {
  it('pass the same scenario, and the store learns none of it', async () => {
    const place = await create();
    const id = await fixAndReview(await team(place, ['codex', 'claude']));
    const stored = (await place.everything()).toString('latin1');
    expect(stored).toContain('author codex');
    // Base64 is not sealing.
    const decoded = stored.match(/[A-Za-z0-9+/]{40,}/g).map((run) => Buffer.from(run, 'base64').toString('latin1'));
    for (const text of [stored, decoded.join('\n')])
      expect(text).not.toMatch(new RegExp(`SECRET|Looks right|state\\.|"state"|opened/|${id}`));
    if (place.path) git(place.path, ['fsck', '--strict']);
  });
});

it('a plain room on git reads as a conversation, and survives gc and a mirror clone', async () => {
  const place = await PLACES['a git path']();
  const { operator, a, log, hub } = await team(place, ['a'], ['--plain']);
  const { id } = await operator.json(['send', '--task', '--assign', 'a', '-m', 'Fix it']);
  git(place.path, ['gc', '--prune=now']);
  await a.json(['agent', 'reply', id, '--state', 'completed', '-m', 'Fixed', '--attach', writeIn(a, 'f', PATCH)]);
  expect(git(place.path, ['log', '-2', '--format=%s', `ringi/${log}`])).toMatch(
    /^a -> operator \[completed\]: Fixed.*\noperator -> a: Fix it$/,
  );
  expect((await place.everything()).toString()).toContain('SECRET-content');

  git(place.path, ['tag', '--delete', git(place.path, ['tag', '--list', '*/state.completed/*'])]);
  expect((await a.terminal.run(['signals'])).code).toBe(6);
  expect(await a.terminal.json(['signals', '--repair'])).toMatchObject({ repaired: 1 });

  const mirror = join(scratch(), 'mirror.git');
  git(place.path, ['clone', '--mirror', '--no-local', '.', mirror]);
  git(mirror, ['fsck', '--strict']);
  await follow(operator, { add: hub.add.replace(place.url, mirror) });
  const b = await invited(place, operator, 'b');
  expect(await b.json(['verify'])).toMatchObject({ ok: true });
  expect((await b.json(['signals'])).signals.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
});

it('a hub is copied through every store with each id unchanged', async () => {
  const { operator, a } = await localRoom(['a']);
  const { id } = await a.json(['agent', 'send', '--task', '-m', 'Kept', '--attach', writeIn(a, 'f', PATCH)]);
  const state = async (options) =>
    Promise.all([['head'], ['log'], ['signals']].map((args) => operator.json(args, options)));
  const before = await state();
  for (const create of Object.values(PLACES)) {
    const { url, env } = await create();
    const refused = await operator.fails(['hub', 'copy', 'local', url], { env });
    expect(refused).toMatchObject({ code: 'plain-room' });
    const copy = await operator.json(['hub', 'copy', 'local', url, '--plain'], { env });
    await operator.json(copy.add.split(' ').slice(1), { env });
    await operator.json(['forget', 'r'], { env });
    expect(await state({ env })).toEqual(before);
    expect(await operator.json(['verify'], { env })).toMatchObject({ ok: true });
    expect(await a.text(['agent', 'cat', id, 'f'], { env })).toBe(PATCH);
  }
});

it('a copy takes a new name or a hub that was just made, and never a place in use', async () => {
  const { operator } = await localRoom([], ['--sealed']);
  await operator.json(['send', '-m', 'Kept']);
  const { url } = await PLACES['a git path']();
  await operator.json(['hub', 'create', 'fresh', '--url', url]);
  expect(await operator.fails(['hub', 'copy', 'local', url])).toMatchObject({ code: 'place-in-use' });
  for (const name of ['fresh', 'spare']) {
    await operator.json(['hub', 'copy', 'local', name]);
    expect(await operator.json(['hub', 'copy', 'local', name])).toMatchObject({ written: 0 });
    await operator.json(['send', '--hub', name, '-m', name]);
    expect(subjects(await operator.json(['log', '--hub', name]))).toEqual(['Kept', name]);
  }
  expect(await operator.fails(['hub', 'copy', 'fresh', 'spare'])).toMatchObject({ code: 'place-in-use' });
  await operator.json(['hub', 'create', 'busy']);
  await operator.json(['room', 'create', 'other']);
  expect(await operator.fails(['hub', 'copy', 'local', 'busy'])).toMatchObject({ code: 'place-in-use' });
  expect((await operator.json(['room', 'list'])).rooms).toMatchObject([{ name: 'other' }]);
});
