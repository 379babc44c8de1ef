import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { machine, scratch } from '../support/cli.ts';
import { GIT_ENV, startGitServer } from '../support/git-server.ts';
import { hasMinio, startMinio } from '../support/minio.ts';
import { until } from '../support/waiting.ts';
import { linesOf, startWatcher } from './support.ts';

async function race(url, env = {}) {
  const operator = machine({ env });
  await operator.json(['hub', 'create', 'team', '--url', url]);
  await operator.json(['room', 'create', 'r']);
  const { invitation } = await operator.json(['room', 'invite', '--uses', '8']);
  const grant = (await operator.json(['grant', 'create', '-m', 'five', '--budget', 'runs=5'])).id;
  const started = join(scratch(), 'started');
  const agents = Array.from({ length: 8 }, (_, index) => `w${index}`);
  const watchers = [];
  for (const agent of agents) {
    const chat = machine({ env }).chat(agent);
    await chat.json(['join', invitation, '--as', agent]);
    watchers.push(await startWatcher(chat, `team:r/${agent}`, ['--handoff', '--exec', `echo ${agent} >>${started}`]));
  }

  // One message wakes all eight at once.
  await operator.json(['send', '--task', '--to', agents.join(','), '--grant', grant, '-m', 'go']);
  await until(() => watchers.every(({ events }) => events('settled').length + events('held').length > 0));
  for (const { child } of watchers) child.kill('SIGTERM');
  expect((await Promise.all(watchers.map(({ done }) => done))).map(({ code }) => code)).toEqual(Array(8).fill(0));

  expect(linesOf(started)).toHaveLength(5);
  expect((await operator.json(['grants'])).grants).toMatchObject([{ used: { runs: 5 }, open: 0, spent: true }]);
  expect(await operator.json(['verify'])).toMatchObject({ ok: true });
}

const name = (store) => `8 watchers in 8 homes start exactly 5 processes on a grant of 5 runs: ${store}`;
const options = { timeout: 400_000 };

test(name('SQLite'), options, () => race(`sqlite:${join(scratch(), 'hub.db')}`));

test(name('git'), options, async () => {
  const server = await startGitServer();
  onTestFinished(() => server.stop());
  await race(server.create().url, GIT_ENV);
});

test.skipIf(!hasMinio())(name('MinIO'), options, async () => {
  const minio = await startMinio();
  onTestFinished(() => minio.stop());
  await race(minio.url(), minio.env());
});
