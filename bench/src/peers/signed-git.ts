import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Bench, milliseconds } from '../bench.ts';

const run = promisify(execFile);

/** Writers that each add SSH-signed commits to one ref by a guarded update, and start again when they lose. */
export async function signedGitMs(bench: Bench, writers: number, each: number, text: string): Promise<number> {
  const cwd = bench.folder();
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1' };
  const git = async (...args: string[]): Promise<string> => (await run('git', args, { cwd, env })).stdout.trim();
  await run('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', 'key'], { cwd, env });
  await git('init', '-q');
  const settings = {
    'user.name': 'bench',
    'user.email': 'bench@example.invalid',
    'gpg.format': 'ssh',
    'user.signingkey': join(cwd, 'key'),
  };
  for (const [name, value] of Object.entries(settings)) await git('config', name, value);
  const tree = await git('write-tree');
  await git('update-ref', 'refs/heads/room', await git('commit-tree', tree, '-m', 'start'));

  async function send(label: string): Promise<void> {
    for (;;) {
      const parent = await git('rev-parse', 'refs/heads/room');
      const commit = await git('commit-tree', '-S', tree, '-p', parent, '-m', label, '-m', text);
      if (
        await git('update-ref', 'refs/heads/room', commit, parent).then(
          () => true,
          () => false,
        )
      )
        return;
    }
  }
  const write = async (_: unknown, writer: number): Promise<void> => {
    for (let n = 0; n < each; n++) await send(`${writer}.${n}`);
  };
  return milliseconds(() => Promise.all(Array.from({ length: writers }, write)));
}
