import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import { git } from '../support/git-server.ts';
import { hasMinio } from '../support/minio.ts';
import { until } from '../support/waiting.ts';
import { startWatcher } from '../watch/support.ts';
import { jsonl, makeRepository, remoteRoom, writeFiles } from './support.ts';

const PARTS = ['a', 'b', 'c', 'd', 'e'];

/** Five chains of five steps, four tasks that each join two chains, and one that joins those. */
const AFTER = Object.fromEntries([
  ...PARTS.flatMap((part) => [1, 2, 3, 4, 5].map((step) => [`${part}${step}`, step > 1 ? [`${part}${step - 1}`] : []])),
  ...[1, 2, 3, 4].map((n) => [`j${n}`, [`${PARTS[n - 1]}5`, `${PARTS[n]}5`]]),
  ['z1', ['j1', 'j2', 'j3', 'j4']],
]);

/** Every task rewrites its part's line of one shared file, and adds a module that needs those of its dependencies. */
const PROJECT = {
  INDEX: [...PARTS, 'j1', 'j2', 'j3', 'j4', 'z'].map((part) => `${part}:\n-\n`).join(''),
  'test.sh': `set -e
for module in lib/*; do
  grep -q " \${module#lib/}" INDEX
  for needed in $(cat "$module"); do test -f "lib/$needed"; done
done`,
};

/** The doomed machine hangs in its third run. The other waits for that in its sixth, so it cannot do all the work first. */
const AGENT = `set -e
set -- $(sed -n 's/^| Build //p' | head -1)
name=$1; shift
echo >>"$SHARED/runs-$WHO"
mkdir -p lib; echo "$@" >"lib/$name"
case $name in j*) part=$name ;; *) part=\${name%?} ;; esac
sed "/^$part:/s/$/ $name/" INDEX >next; mv next INDEX
case $WHO$(grep -c '' "$SHARED/runs-$WHO") in
  doomed3) touch "$SHARED/hung"; sleep 600 ;;
  steady6) until [ -e "$SHARED/hung" ]; do sleep 0.1; done ;;
esac
echo "Built $name"; echo ringi-usage usd=1`;

const NIGHT_MS = 350_000;

test.each(['git', ...(hasMinio() ? ['MinIO'] : [])])(
  '30 dependent tasks get done overnight on two machines, one of which dies: %s',
  { timeout: 500_000 },
  async (store) => {
    const { operator, guest } = await remoteRoom(store, 1);
    const other = await guest('doomed');
    const shared = scratch();
    writeFiles(shared, { 'agent.sh': AGENT });
    makeRepository(operator.cwd, PROJECT);
    git(other.cwd, ['clone', '-q', operator.cwd, '.']);

    const { id: grant } = await operator.json(['grant', 'create', '-m', 'Tonight', '--budget', 'usd=40,run-usd=2']);
    const tasks = Object.entries(AFTER).map(([key, after]) => ({
      key,
      subject: `Build ${[key, ...after].join(' ')}`,
      after,
    }));
    const send = ['send', '--jsonl', '-', '--claimable', '--grant', grant];
    expect(await operator.json(send, { stdin: jsonl(tasks.reverse()) })).toMatchObject({ sent: 30 });

    const watch = (machine, who, ...flags) =>
      startWatcher(machine, `team:r/${who}`, [
        ...['--claim', '--worktree', '.', '--check', 'sh test.sh', '--require-grant', '--metered'],
        ...['--exec', `SHARED='${shared}' WHO=${who} sh '${shared}/agent.sh'`, ...flags],
      ]);
    const [steady, doomed] = await Promise.all([
      watch(operator, 'steady', '--join'),
      watch(other, 'doomed', '--handoff', '--run-seconds', '25'),
    ]);
    await until(() => existsSync(join(shared, 'hung')), NIGHT_MS);
    doomed.child.kill('SIGKILL');
    const completed = () =>
      [steady, doomed].flatMap(({ events }) => events('settled')).filter(({ run }) => run.outcome === 'ok');
    await until(() => completed().length === 30 || steady.child.exitCode !== null, NIGHT_MS);

    const { messages } = await operator.json(['log', '-n', '0']);
    const nameOf = (id) => messages.find((message) => message.id === id).subject.split(' ')[1];
    const order = messages.filter(({ state }) => state === 'completed').map(({ task }) => nameOf(task));
    expect(order.toSorted()).toEqual(Object.keys(AFTER).sort());
    for (const [index, name] of order.entries())
      expect(order.slice(0, index)).toEqual(expect.arrayContaining(AFTER[name]));
    const { runs } = await operator.json(['runs', '-n', '0']);
    const lost = runs.filter(({ outcome }) => outcome !== 'ok');
    expect(lost).toMatchObject([{ seat: 'doomed', outcome: 'lost', usd: 2 }]);
    expect((await operator.json(['grants'])).grants).toMatchObject([{ used: { runs: 31, usd: 32 } }]);
    expect(await operator.text(['brief'])).toMatch(/Nothing needs you.*Done \(30\).*\$32\.00 of \$40\.00/s);

    expect((await operator.json(['apply', '--done', '--branch', 'overnight'])).applied).toHaveLength(30);
    expect(git(operator.cwd, ['status', '--porcelain', '--branch'])).toBe('## main');
    git(operator.cwd, ['switch', '-q', 'overnight']);
    execFileSync('sh', ['test.sh'], { cwd: operator.cwd });
    expect(readdirSync(join(operator.cwd, 'lib'))).toHaveLength(30);
    expect(readFileSync(join(operator.cwd, 'INDEX'), 'utf8')).toContain('e: e1 e2 e3 e4 e5\n');
    expect(await operator.json(['verify'])).toMatchObject({ ok: true });

    // The dead machine comes back, and clears its worktree away without losing what was in it.
    await other.json(['watch', 'team:r/doomed', '--claim', '--once', '--exec', 'false']);
    const [notice] = (await operator.json(['log', '-n', '1'])).messages;
    expect(readFileSync(notice.body, 'utf8')).toContain(`lib/${nameOf(lost[0].task)}`);
    expect(git(other.cwd, ['worktree', 'list']).split('\n')).toHaveLength(1);
  },
);
