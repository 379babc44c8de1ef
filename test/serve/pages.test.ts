import { execFileSync } from 'node:child_process';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { BIN, localRoom, machine } from '../support/cli.ts';
import { codeBlocks, pageText, runScript } from '../support/docs.ts';
import { mcpClient } from '../support/mcp.ts';
import { apiClient, serve } from '../support/serve.ts';

test('the client settings of mcp.md start a server, which takes the calls that the page shows', async () => {
  const { operator, a } = await localRoom(['a']);
  const { id } = await operator.json(['send', '--claimable', '-m', 'Fix it']);
  const { command, args } = JSON.parse(codeBlocks('docs/mcp.md', 'json')[0]).mcpServers.ringi;
  expect(command).toBe('ringi');
  const { call, fails } = await mcpClient(
    new StdioClientTransport({ command: process.execPath, args: [BIN, ...args], env: a.env, cwd: a.cwd }),
  );
  const [reply, board, look, act] = [...pageText('docs/mcp.md').matchAll(/\| `(\{.*\})` \|$/gm)].map(([, input]) =>
    JSON.parse(input.replace('4f2a', id)),
  );
  await call('claim', { next: true });
  expect(await call('reply', reply)).toMatchObject({ queued: false });
  await call('board', board);
  expect(await call('board')).toMatchObject({ entries: [{ key: board.key, value: board.value }] });
  expect(await call('look', look)).toMatchObject({ command: 'stamp' });
  expect(await call('act', act)).toMatchObject({ task: { ready: true } });
  const { hint } = await fails('send', { text: 'x' });
  expect(hint).toContain('files');
  expect(hint).not.toMatch(/attach|diff|jsonl/);
});

test('the examples of relay.md run as they are printed', async () => {
  const [host, guest] = [machine(), machine()];
  await host.json(['room', 'create', 'r']);
  const { url } = await serve(host);
  const [create, invite] = codeBlocks('docs/relay.md', 'sh').map((script) =>
    script.replace('https://relay.example.com:7464', url),
  );
  expect(create + invite).not.toContain('example.com');
  const invitation = await runScript(host, invite);
  expect(await guest.json(['join', '-', '--as', 'ben'], { stdin: invitation })).toMatchObject({ room: 'r' });
  await expect(runScript(guest, create)).rejects.toThrow(/--allow-root \S+/);
  expect(await runScript(host, create)).toContain('Created the hub team');
});

test('the examples of server.md start a server', async () => {
  const host = machine();
  const certificate = '-x509 -newkey ed25519 -nodes -days 1 -subj /CN=localhost -keyout key.pem -out chain.pem';
  execFileSync('openssl', ['req', ...certificate.split(' ')], { cwd: host.cwd, stdio: 'ignore' });
  const [tls, proxied] = codeBlocks('docs/server.md', 'sh')
    .join('')
    .trim()
    .split('\n')
    .map((line) =>
      line
        .replace(/--host \S+/, '--host 127.0.0.1')
        .split(' ')
        .slice(2),
    );
  expect((await serve(host, tls)).url).toMatch(/^https:/);
  const { url, port } = await serve(host, proxied);
  expect(url).toBe('https://ringi.example.com');
  expect((await apiClient(`http://127.0.0.1:${port}`).request('/skill/SKILL.md')).status).toBe(200);
});
