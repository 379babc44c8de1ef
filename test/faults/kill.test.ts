// RINGI_KILLS=200 runs longer loops.
import { watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { machine } from '../support/cli.ts';
import { GIT_ENV, startGitServer } from '../support/git-server.ts';
import { hasMinio, startMinio } from '../support/minio.ts';
import { serve } from '../support/serve.ts';
import { subjectsSeenBy } from './support.ts';

const KILLS = Number(process.env.RINGI_KILLS ?? 12);
const timeout = 120_000 + KILLS * 20_000;

/**
 * Runs a command, and kills it `delay` milliseconds after it first touches `folder`: a time from its start would
 * mostly hit Node's own start-up. With `group`, its children die too. Returns how long it lived from that moment.
 */
async function runAndKill(someone, args, folder, { delay, group } = {}) {
  let [touched, timer] = [];
  const watcher = watch(folder, () => {
    watcher.close();
    touched = performance.now();
    if (delay !== undefined) timer = setTimeout(() => process.kill(group ? -child.pid : child.pid, 'SIGKILL'), delay);
  });
  const { child, done } = someone.start(args, { detached: true });
  child.on('exit', () => {
    watcher.close();
    clearTimeout(timer);
  });
  const { code, signal, stderr } = await done;
  expect(signal ?? code, stderr).toBeOneOf([0, 'SIGKILL']);
  return { killed: signal !== null, span: performance.now() - touched };
}

/** Sweeps the moment of the kill over a command's whole life, until `KILLS` of them have hit. */
async function killLoop(run) {
  let { span } = await run(0, {});
  for (let round = 1, kills = 0; kills < KILLS; round++) {
    const ended = await run(round, { delay: span * ((round * 0.618) % 1), group: round % 3 > 0 });
    if (ended.killed) kills++;
    else span = ended.span;
  }
}

async function survivesKills(hubFlags, operator = machine()) {
  await operator.json(['hub', 'create', 'team', ...hubFlags]);
  await operator.json(['room', 'create', 'r', '--plain']);
  const replicas = join(operator.home, 'hubs/team/replicas');
  const acknowledged = [];
  await killLoop(async (round, kill) => {
    const subject = `message ${round}`;
    writeFileSync(join(operator.cwd, `${round}.txt`), subject.repeat(10_000));
    const send = ['send', '--task', '-m', subject, '--attach', `${round}.txt`, '--key', subject];
    const ended = await runAndKill(operator, send, replicas, kill);
    const tryAgain = ended.killed && round % 2 === 0;
    if (tryAgain) await operator.json(send);
    if (tryAgain || !ended.killed) acknowledged.push(subject);
    return ended;
  });

  expect(await operator.json(['send', '-m', 'last'])).toMatchObject({ queued: false });
  const subjects = await subjectsSeenBy(operator);
  expect(subjects).toEqual(expect.arrayContaining([...acknowledged, 'last']));
  expect(subjects).toEqual([...new Set(subjects)]);
  expect(await operator.json(['verify'])).toMatchObject({ ok: true, voids: 0, excluded: [] });
  await operator.json(['signals', '--repair']);
  await operator.json(['forget', 'r']);
  expect(await subjectsSeenBy(operator)).toEqual(subjects);
  // The replica is new, so these come from the store. A killed send that counts must have its file too.
  for (const { id, subject, files } of (await operator.json(['log', '-n', '0'])).messages.slice(0, -1))
    expect(await operator.text(['cat', id, files[0].path])).toBe(subject.repeat(10_000));
}

describe('after kill -9, nothing acknowledged is lost, nothing counts twice, and the room goes on', { timeout }, () => {
  test('on SQLite', () => survivesKills([]));

  test('on git in the home', () => survivesKills(['--store', 'git']));

  test('on a git remote', async () => {
    const server = await startGitServer();
    onTestFinished(() => server.stop());
    await survivesKills(['--url', server.create().url], machine({ env: GIT_ENV }));
  });

  test.skipIf(!hasMinio())('on S3', async () => {
    const minio = await startMinio();
    onTestFinished(() => minio.stop());
    await survivesKills(['--url', minio.url()], machine({ env: minio.env() }));
  });

  test('on a relay', async () => {
    const operator = machine();
    const { url } = await serve(operator);
    await survivesKills(['--url', `ringi+${url}/team`], operator);
  });

  test('on a relay that is itself killed', async () => {
    const operator = machine();
    let relay = await serve(operator);
    await operator.json(['hub', 'create', 'team', '--url', `ringi+${relay.url}/team`]);
    await operator.json(['room', 'create', 'r']);
    const sent = [];
    for (let round = 0; round < KILLS / 2; round++) {
      const watcher = watch(join(operator.home, 'relay'), () => {
        watcher.close();
        setTimeout(() => relay.child.kill('SIGKILL'), round % 4);
      });
      sent.push(`message ${round}`);
      const sending = operator.json(['send', '-m', sent.at(-1)]);
      await Promise.all([
        sending,
        relay.done.then(async () => {
          relay = await serve(operator, [], new URL(relay.url).port);
        }),
      ]);
    }
    expect(await subjectsSeenBy(operator)).toEqual(sent);
    expect(await operator.json(['verify'])).toMatchObject({ ok: true, voids: 0 });
  });
});

test('a home whose first command was killed works', { timeout }, async () => {
  await killLoop(async (_, kill) => {
    const operator = machine();
    const ended = await runAndKill(operator, ['room', 'create', 'first'], operator.folder, kill);
    await operator.json(['room', 'create', 'second']);
    await operator.json(['send', '-m', 'hello']);
    return ended;
  });
});
