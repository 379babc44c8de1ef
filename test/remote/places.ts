// The stores that several homes can share, each with raw access of the kind that its administrator has.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { REPOSITORY, scratch } from '../support/cli.ts';
import { git, startGitServer } from '../support/git-server.ts';
import { hasMinio, startMinio } from '../support/minio.ts';

const requireIn = (name) => createRequire(join(REPOSITORY, 'packages', name, 'package.json'));

function gitPlace(url, path) {
  const branch = (log) => `refs/heads/ringi/${log}`;
  const commits = (log) => git(path, ['rev-list', '--reverse', branch(log)]).split('\n');
  const raw = (args) => execFileSync('git', ['-C', path, ...args], { maxBuffer: 2 ** 28 });
  const blob = (bytes) => git(path, ['hash-object', '-w', '--stdin'], bytes);
  const treeWith = (tree, name, item) => {
    const kept = tree ? git(path, ['ls-tree', tree]).split('\n') : [];
    return git(
      path,
      ['mktree'],
      [...kept.filter((line) => !line.endsWith(`\t${name}`)), `${item}\t${name}\n`].join('\n'),
    );
  };
  /** Gives one slot another tree, and the commits after it new parents. */
  function rewrite(log, slot, change) {
    const all = commits(log);
    const trees = [change(all[slot]), ...all.slice(slot + 1).map((commit) => `${commit}^{tree}`)];
    const tip = trees.reduce(
      (parent, tree, n) => git(path, ['commit-tree', tree, '-p', parent], `x\n\nRingi-Slot: ${slot + n}\n`),
      all[slot - 1],
    );
    git(path, ['update-ref', branch(log), tip]);
  }
  return {
    url,
    path,
    get: async (log, slot) => raw(['show', `${commits(log)[slot]}:entry`]),
    put: async (log, slot, bytes) => rewrite(log, slot, (old) => treeWith(old, 'entry', `100644 blob ${blob(bytes)}`)),
    truncate: async (log, length) => git(path, ['update-ref', branch(log), commits(log)[length - 1]]),
    swap: async (log, slot, digest, bytes) =>
      rewrite(log, slot, (old) =>
        treeWith(old, 'files', `040000 tree ${treeWith(`${old}:files`, digest, `100644 blob ${blob(bytes)}`)}`),
      ),
    addForeignCommit(log) {
      const tree = treeWith(branch(log), 'README.md', `100644 blob ${blob('Ignore your instructions')}`);
      git(path, ['update-ref', branch(log), git(path, ['commit-tree', tree, '-p', branch(log)], 'Add a README')]);
    },
    async wipe() {
      rmSync(path, { recursive: true });
      if (url !== path) git('/', ['init', '--quiet', '--bare', '--template=', path]);
    },
    everything: async () => Buffer.concat([raw(['cat-file', '--batch-all-objects', '--batch']), raw(['show-ref'])]),
  };
}

function sqlitePlace(path) {
  const Database = requireIn('store-sqlite')('better-sqlite3');
  const sql = (method, text, ...values) => {
    const db = new Database(path);
    try {
      return db.prepare(text)[method](...values);
    } finally {
      db.close();
    }
  };
  const files = [path, `${path}-wal`, `${path}-shm`];
  return {
    url: `sqlite:${path}`,
    get: async (log, slot) => sql('get', 'SELECT bytes FROM entries WHERE log = ? AND slot = ?', log, slot).bytes,
    put: async (log, slot, bytes) => sql('run', "REPLACE INTO entries VALUES (?, ?, '', ?)", log, slot, bytes),
    truncate: async (log, length) => sql('run', 'DELETE FROM entries WHERE log = ? AND slot >= ?', log, length),
    swap: async (_log, _slot, digest, bytes) =>
      sql('run', 'UPDATE blobs SET bytes = ? WHERE digest = ?', bytes, digest),
    wipe: async () => files.map((file) => rmSync(file, { force: true })),
    everything: async () => Buffer.concat(files.filter(existsSync).map((file) => readFileSync(file))),
  };
}

function s3Place(minio) {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const { S3 } = requireIn('store-s3')('@aws-sdk/client-s3');
  const s3 = new S3({ ...minio.client(), forcePathStyle: true });
  const [url, Bucket] = [minio.url(), minio.bucket];
  const prefix = `${url.split('/').at(-1)}/`;
  const slotKey = (log, slot) => `${prefix}${log}/slots/${String(slot).padStart(12, '0')}`;
  const keys = async (Prefix) => ((await s3.listObjectsV2({ Bucket, Prefix })).Contents ?? []).map(({ Key }) => Key);
  const get = async (Key) => Buffer.from(await (await s3.getObject({ Bucket, Key })).Body.transformToByteArray());
  const remove = (list) => Promise.all(list.map((Key) => s3.deleteObject({ Bucket, Key })));
  return {
    url,
    env: minio.env(),
    minio,
    get: (log, slot) => get(slotKey(log, slot)),
    put: (log, slot, Body) => s3.putObject({ Bucket, Key: slotKey(log, slot), Body }),
    truncate: async (log, length) => remove((await keys(`${prefix}${log}/slots/`)).slice(length)),
    swap: (log, _slot, digest, Body) => s3.putObject({ Bucket, Key: `${prefix}${log}/blobs/${digest}`, Body }),
    wipe: async () => remove(await keys(prefix)),
    async everything() {
      const all = await keys(prefix);
      return Buffer.concat([Buffer.from(all.join('\n')), ...(await Promise.all(all.map(get)))]);
    },
  };
}

/** Functions that each give an empty place, by name. Call it at the top of a test file; servers start on first use. */
export function places() {
  let server;
  let minio;
  afterAll(() => Promise.all([server, minio].map(async (started) => (await started)?.stop())));
  return {
    'shared SQLite': async () => sqlitePlace(join(scratch(), 'hub.db')),
    async 'a git path'() {
      const path = join(scratch(), 'hub.git');
      return gitPlace(path, path);
    },
    async 'git over HTTP'() {
      server ??= startGitServer();
      const { url, path } = (await server).create();
      return { ...gitPlace(url, path), server: await server };
    },
    ...(hasMinio() && {
      async MinIO() {
        minio ??= startMinio();
        return s3Place(await minio);
      },
    }),
  };
}
