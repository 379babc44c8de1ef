import { once } from 'node:events';
import { machine } from './cli.ts';

/** Starts `ringi serve` on a `machine()`. It is killed when the test ends. */
export async function serve(host, flags = [], port = 0, options = {}) {
  const running = host.start(['--json', 'serve', '--port', String(port), ...flags], options);
  while (!running.output().includes('\n')) {
    const ended = await Promise.race([once(running.child.stdout, 'data').then(() => undefined), running.done]);
    if (ended) throw new Error(`ringi serve exited with ${ended.code}\n${ended.stderr}`);
  }
  return { ...running, ...JSON.parse(running.output()) };
}

/** The HTTP API as one token's holder. `call` posts, and gives the status with the answer's fields. */
export function apiClient(url, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const request = (path, init = {}) => fetch(url + path, { ...init, headers: { ...headers, ...init.headers } });
  return {
    token,
    request,
    async call(name, input = {}, init = {}) {
      const response = await request(`/v1/${name}`, { method: 'POST', body: JSON.stringify(input), ...init });
      return { status: response.status, ...(await response.json()) };
    },
    /** Posts to any door, and gives the response. */
    post: (path, body) =>
      request(path, {
        method: 'POST',
        headers: RPC_HEADERS,
        body: typeof body === 'string' ? body : JSON.stringify(body),
      }),
    events: async (query = '', init = {}) => eventsOf(await request(`/v1/events${query}`, init)),
  };
}

/** `next()` gives `{id, event, data}`, or undefined at the end. */
function eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  async function next() {
    while (!text.includes('\n\n')) {
      const { done, value } = await reader.read().catch(() => ({ done: true }));
      if (done) return undefined;
      text += value;
    }
    const end = text.indexOf('\n\n');
    const fields = Object.fromEntries(
      [...text.slice(0, end).matchAll(/^(\w+): ([^\n]*)/gm)].map((line) => line.slice(1)),
    );
    text = text.slice(end + 2);
    return fields.data ? { ...fields, data: JSON.parse(fields.data) } : next();
  }
  return { status: response.status, next, close: () => reader.cancel() };
}

/** A server on the local room `r`, and an API client for each agent, under its name. */
export async function servedRoom(agents, flags = [], options = {}) {
  const operator = machine();
  await operator.json(['room', 'create', 'r']);
  const tokens = [];
  for (const agent of agents) tokens.push((await operator.json(['token', 'create', `r/${agent}`])).token);
  const server = await serve(operator, flags, 0, options);
  const clients = agents.map((agent, index) => [agent, apiClient(server.url, tokens[index])]);
  return { operator, ...server, ...Object.fromEntries(clients) };
}

/** What MCP and A2A ask of a request, besides its token. */
export const RPC_HEADERS = {
  'a2a-version': '1.0',
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};
export const rpc = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });
