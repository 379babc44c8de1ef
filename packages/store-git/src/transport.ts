import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Outcome, runGit } from './run.ts';

export interface Remote {
  url: string;
  timeoutMs: number;
}

/** The remote's name in our commands. Its URL travels in the environment, so it is neither stored nor an option. */
export const REMOTE = 'ringi-hub';

const SETTINGS = [
  'protocol.ext.allow=never',
  'credential.interactive=false',
  // The user's own hooks are meant for their projects.
  'core.hooksPath=/dev/null',
  'core.logAllRefUpdates=false',
  'fetch.writeCommitGraph=false',
  // Indexing a pack reports its progress, which tells a slow transfer from a dead one. Unpacking is silent.
  'fetch.unpackLimit=1',
  'push.negotiate=false',
  'push.pushOption=',
  // These end a transfer that outlives us.
  'http.lowSpeedLimit=1',
  'http.lowSpeedTime=120',
];

export async function contact(
  { url, timeoutMs }: Remote,
  gitdir: string,
  args: string[],
  stop?: AbortSignal,
): Promise<Outcome> {
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  const all = [`--config-env=remote.${REMOTE}.url=RINGI_GIT_URL`, ...settings, ...args];
  const run = (): Promise<Outcome> => runGit(gitdir, all, { env: { RINGI_GIT_URL: url }, silenceMs: timeoutMs, stop });
  const outcome = await run();
  // Git says the same of a connection that dies just after the server asked for a login.
  return outcome.stderr.includes('Authentication failed') && !outcome.stderr.includes('Writing objects')
    ? run()
    : outcome;
}

export interface Push extends Outcome {
  /** Git's verdict on each ref that it did not update. */
  rejected: Map<string, string>;
}

/** Sets each ref to its commit, or deletes it for an empty one, and never by force. */
export async function push(
  remote: Remote,
  gitdir: string,
  refs: ReadonlyMap<string, string>,
  { atomic = false } = {},
): Promise<Push> {
  // A copy brings more tags than a command line can hold.
  const list = join(gitdir, `push-${randomUUID()}.config`);
  writeFileSync(list, `[remote "${REMOTE}"]\n${[...refs].map(([ref, oid]) => `push = ${oid}:${ref}\n`).join('')}`);
  const flags = ['--porcelain', '--progress', '--no-signed', '--no-follow-tags', '--recurse-submodules=no'];
  if (atomic && refs.size > 1) flags.push('--atomic');
  try {
    const outcome = await contact(remote, gitdir, ['-c', `include.path=${list}`, 'push', ...flags, REMOTE]);
    const verdicts = [...outcome.stdout.matchAll(/^!\t\S*:(\S+)\t(\[(?:remote )?rejected\].*)$/gm)];
    return { ...outcome, rejected: new Map(verdicts.map(([, ref = '', verdict = '']) => [ref, verdict])) };
  } finally {
    rmSync(list, { force: true });
  }
}
