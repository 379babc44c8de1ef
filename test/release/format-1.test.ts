// The fixture is what release 0.1.0 stored, and is never regenerated: a home, and a room on each store with mail,
// attachments, work, a grant, runs, a board, an invited member and a removed one. Its keys guard nothing.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { machine, REPOSITORY, scratch } from '../support/cli.ts';
import { hasMinio, startMinio } from '../support/minio.ts';
import { serve } from '../support/serve.ts';

const FIXTURES = join(REPOSITORY, 'test/fixtures');
/** By hub: each command line, with what it printed then. Later releases may add fields. */
const shown = JSON.parse(readFileSync(join(FIXTURES, 'format-1.json'), 'utf8'));

function unpacked() {
  const folder = scratch();
  execFileSync('tar', ['-xzf', join(FIXTURES, 'format-1.tar.gz'), '-C', folder, '--no-same-owner']);
  return folder;
}

async function inBucket(folder) {
  const minio = await startMinio();
  onTestFinished(() => minio.stop());
  const { S3 } = createRequire(join(REPOSITORY, 'packages/store-s3/package.json'))('@aws-sdk/client-s3');
  const s3 = new S3({ ...minio.client(), forcePathStyle: true });
  for (const [Key, base64] of Object.entries(JSON.parse(readFileSync(join(folder, 'bucket.json'), 'utf8'))))
    await s3.putObject({ Bucket: minio.bucket, Key, Body: Buffer.from(base64, 'base64') });
  return { url: `s3://${minio.bucket}/team`, env: minio.env() };
}

/** Where each hub's store is now. */
const PLACES = {
  local: async () => ({}),
  sqlite: async (folder) => ({ url: `sqlite:${join(folder, 'team.db')}` }),
  git: async (folder) => ({ url: join(folder, 'team.git') }),
  relay: async (folder) => ({ url: `ringi+${(await serve(machine({ folder }))).url}/team` }),
  ...(hasMinio() && { s3: inBucket }),
};

async function expectAsThen(operator, commands) {
  for (const [line, result] of Object.entries(commands))
    expect(await operator.json(line.split(' ')), line).toMatchObject(result);
}

describe.each(Object.keys(PLACES))('the room on %s', (hub) => {
  it.each(['with the replicas of that day', 'from its store alone'])('opens whole %s, and takes more', async (how) => {
    const folder = unpacked();
    const { url, env } = await PLACES[hub](folder);
    const operator = machine({ folder, env });
    const hubFolder = join(operator.home, 'hubs', hub);
    if (how.includes('alone')) rmSync(join(hubFolder, 'replicas'), { recursive: true });
    await operator.json(url ? ['hub', 'add', hub, url, '--root', shown.roots[hub]] : ['hub', 'use', hub]);
    await operator.json(['room', 'use', 'r']);

    await expectAsThen(operator, shown.rooms[hub]);
    expect(readdirSync(join(hubFolder, 'replicas')).length).toBeGreaterThan(1);
    await operator.json(['send', '--to', 'codex', '-m', 'Years later']);
    const { messages } = await operator.json(['--session', hub, 'agent', 'inbox', '-n', '0']);
    expect(messages.at(-1).subject).toBe('Years later');
    expect(await operator.json(['verify'])).toMatchObject({ ok: true, voids: 0 });
  });
});

it("keeps the home's Minds, tokens, cursors and queued mail", async () => {
  const folder = unpacked();
  const operator = machine({ folder });
  await expectAsThen(operator, shown.home);
  await operator.json(['hub', 'add', 'queued', `sqlite:${join(folder, 'queued.db')}`, '--root', shown.roots.queued]);
  await operator.json(['outbox', 'list']);
  expect((await operator.json(['log'])).messages).toMatchObject([{ subject: 'Written offline' }]);
});
