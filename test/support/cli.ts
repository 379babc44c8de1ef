import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(REPOSITORY, 'packages/cli/dist/ringi.cjs');

/** A folder that is removed when the current test ends. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ringi-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/**
 * A machine with a home of its own, which inherits nothing from whoever runs the tests. It is the operator's terminal;
 * `chat(handle)` gives an agent's. Options everywhere: `env`, `cwd`, `stdin`, and `through`, a command
 * that runs the bin, such as `['prlimit', '--cpu=5']`.
 */
export function machine({ folder = scratch(), env: extra = {} } = {}) {
  const [home, cwd] = [join(folder, 'ringi-home'), join(folder, 'work')];
  mkdirSync(cwd, { recursive: true });
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: folder,
    RINGI_HOME: home,
    AWS_EC2_METADATA_DISABLED: 'true',
    GIT_CONFIG_NOSYSTEM: '1',
    ...extra,
  };

  /** Starts the bin. `done` resolves with `{code, stdout, stderr, bytes}`; `output()` is stdout so far. */
  function start(args, { stdin = '', through = [], ...options } = {}) {
    const [program, ...rest] = [...through, process.execPath, BIN, ...args];
    const child = spawn(program, rest, { cwd, ...options, env: { ...env, ...options.env } });
    const [out, err] = [[], []];
    child.stdout.on('data', (chunk) => out.push(chunk));
    child.stderr.on('data', (chunk) => err.push(chunk));
    child.stdin.on('error', () => {});
    if (stdin !== null) child.stdin.end(stdin);
    const output = () => Buffer.concat(out).toString();
    const errors = () => Buffer.concat(err).toString();
    const done = new Promise((resolve, reject) => {
      child.on('error', reject);
      child.on('close', (code, signal) =>
        resolve({ code, signal, stdout: output(), stderr: errors(), bytes: Buffer.concat(out) }),
      );
    });
    return { child, done, output, errors };
  }

  async function expectCode(args, options, wanted) {
    const ended = await start(args, options).done;
    if (wanted(ended.code)) return ended;
    throw new Error(`ringi ${args.join(' ').slice(0, 300)} exited with ${ended.code}\n${ended.stdout}${ended.stderr}`);
  }

  return {
    folder,
    home,
    cwd,
    env,
    /** For what keeps running. It is killed when the test ends; `stdin: null` leaves its input open. */
    start(args, options) {
      const started = start(args, options);
      onTestFinished(async () => {
        started.child.kill('SIGKILL');
        if (started.child.exitCode === null && started.child.signalCode === null)
          await new Promise((resolve) => started.child.once('exit', resolve));
      });
      return started;
    },
    run: (args, options) => start(args, options).done,
    /** Must exit 0. Returns stdout. */
    text: async (args, options) => (await expectCode(args, options, (code) => code === 0)).stdout,
    /** Must exit 0. Returns the parsed result. */
    json: async (args, options) =>
      JSON.parse((await expectCode(['--json', ...args], options, (code) => code === 0)).stdout),
    /** Must fail. Returns the error's fields, and `exit`. */
    async fails(args, options) {
      const { code, stderr } = await expectCode(['--json', ...args], options, (code) => code !== 0);
      return { exit: code, ...JSON.parse(stderr).error };
    },
    chat: (handle) => machine({ folder, env: { ...extra, RINGI_SESSION: handle } }),
  };
}

/** A machine with the current room `r` on the local hub, and a joined chat for each agent, under its name. */
export async function localRoom(agents = [], createFlags = []) {
  const operator = machine();
  await operator.json(['room', 'create', 'r', ...createFlags]);
  const chats = Object.fromEntries(agents.map((agent) => [agent, operator.chat(agent)]));
  await Promise.all(agents.map((agent) => chats[agent].json(['join', 'local', 'r', '--as', agent])));
  return { operator, ...chats };
}

export const subjects = ({ messages }) => messages.map(({ subject }) => subject);
