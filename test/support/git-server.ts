import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Keeps git from the machine's settings and proxies. Add it to the environment of anything that runs git. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'tester',
  GIT_AUTHOR_EMAIL: 'tester@example.com',
  GIT_COMMITTER_NAME: 'tester',
  GIT_COMMITTER_EMAIL: 'tester@example.com',
  no_proxy: '127.0.0.1',
};

/** Runs git in a folder and returns what it printed. It blocks, so do not aim it at a server in this process. */
export function git(folder: string, args: string[], input?: string | Uint8Array): string {
  const env = { ...process.env, ...GIT_ENV };
  return execFileSync('git', ['-C', folder, ...args], { env, input, stdio: 'pipe', maxBuffer: 2 ** 28 })
    .toString()
    .trim();
}

export type GitRequest = 'check' | 'download' | 'offer' | 'push';
/** `drop-reply` carries the request out and then cuts the connection. `cut` does not carry it out. */
export type Treatment = 'serve' | 'drop-reply' | 'cut' | 'hang' | 'forbid' | 'too-large';

function kindOf({ method, url = '' }: IncomingMessage): GitRequest {
  if (url.endsWith('git-receive-pack')) return method === 'GET' ? 'offer' : 'push';
  return method === 'GET' ? 'check' : 'download';
}

function runBackend(root: string, request: IncomingMessage): Promise<Buffer> {
  const { pathname, search } = new URL(request.url ?? '', 'http://127.0.0.1');
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...GIT_ENV,
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'tester',
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      HTTP_GIT_PROTOCOL: request.headers['git-protocol'] as string | undefined,
    },
  });
  request.on('error', () => backend.stdin.end()).pipe(backend.stdin.on('error', () => {}));
  return backend.stdout.toArray().then((chunks) => Buffer.concat(chunks));
}

function relay(output: Buffer, response: ServerResponse): void {
  const end = output.indexOf('\r\n\r\n');
  const lines = output.toString('latin1', 0, end).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
}

/**
 * Git's smart HTTP on loopback, served from this process: start its clients with `spawn`, never `spawnSync`.
 * With `login` (`user:password`) it demands those credentials.
 */
export async function startGitServer({ login }: { login?: string } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'ringi-git-server-'));
  const running = new Set<Promise<unknown>>();
  const http = createServer(async (request, response) => {
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`)
      return void response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
    server.requests.push(kindOf(request));
    const treatment = server.treat(kindOf(request));
    if (treatment === 'hang') return;
    if (treatment === 'forbid') return void response.writeHead(403).end();
    if (treatment === 'too-large') return void response.writeHead(413).end();
    if (treatment === 'cut') return void request.socket.destroy();
    const output = runBackend(root, request);
    running.add(output);
    if (treatment === 'serve') relay(await output, response);
    else await output.then(() => request.socket.destroy());
    running.delete(output);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  let created = 0;
  const server = {
    origin,
    /** Every request so far. A fetch is a `check`, then `download`s if there is news. A push follows an `offer`. */
    requests: [] as GitRequest[],
    /** Replace it to make the server misbehave. */
    treat: (_kind: GitRequest): Treatment => 'serve',
    /** A new, empty repository: its URL, without credentials, and its folder. */
    create(): { url: string; path: string } {
      const name = `hub-${++created}.git`;
      git(root, ['init', '--quiet', '--bare', '--template=', name]);
      git(join(root, name), ['config', 'receive.autogc', 'false']);
      return { url: `${origin}/${name}`, path: join(root, name) };
    },
    async stop(): Promise<void> {
      http.close();
      http.closeAllConnections();
      await Promise.all(running);
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return server;
}

export type GitServer = Awaited<ReturnType<typeof startGitServer>>;
