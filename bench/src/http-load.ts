// Clients on bare sockets: fetch would cost more than the server does, and hide the difference.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';

export function requestBytes(method: string, path: string, token: string, body = ''): Buffer {
  const headers = `Host: 127.0.0.1\r\nAuthorization: Bearer ${token}\r\nContent-Length: ${Buffer.byteLength(body)}`;
  return Buffer.from(`${method} ${path} HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
}

export async function open(port: number): Promise<Socket> {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  await once(socket, 'connect');
  return socket;
}

/** One client for each of `requests`, which sends it again once it is answered. Returns the answers a second. */
export async function rateOf(port: number, requests: readonly Buffer[], total: number): Promise<number> {
  const sockets = await Promise.all(requests.map(() => open(port)));
  let left = total;
  const client = (socket: Socket, index: number): Promise<void> =>
    new Promise((resolve, reject) => {
      const next = (): unknown => (left-- > 0 ? socket.write(requests[index] as Buffer) : resolve());
      socket.on('error', reject).on('data', (chunk: Buffer) => {
        const text = chunk.toString('latin1');
        if (/^HTTP\/1.1 (?!200)/.test(text)) reject(new Error(text));
        else if (text.endsWith('}\n')) next();
      });
      next();
    });
  const start = performance.now();
  await Promise.all(sockets.map(client));
  const seconds = (performance.now() - start) / 1000;
  for (const socket of sockets) socket.destroy();
  return total / seconds;
}

/** Holds event streams open. `broadcast` sends a request, and gives the time until every stream has a message. */
export async function audience(
  port: number,
  requests: readonly Buffer[],
): Promise<{ broadcast(request: Buffer): Promise<number>; close(): void }> {
  let waiting = 0;
  let allHeard = (): void => {};
  const sender = (await open(port)).resume();
  const sockets = await Promise.all(
    requests.map(async (request) => {
      const socket = await open(port);
      socket.write(request);
      const [head] = await once(socket, 'data');
      if (!String(head).startsWith('HTTP/1.1 200')) throw new Error(String(head));
      return socket.on('data', (chunk: Buffer) => chunk.includes('event: message') && --waiting === 0 && allHeard());
    }),
  );
  return {
    broadcast: (request) =>
      new Promise((resolve) => {
        const start = performance.now();
        waiting = sockets.length;
        allHeard = () => resolve(performance.now() - start);
        sender.write(request);
      }),
    close(): void {
      for (const socket of [sender, ...sockets]) socket.destroy();
    },
  };
}
