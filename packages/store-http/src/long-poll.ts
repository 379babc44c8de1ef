import type { ClientRequest } from 'node:http';
import type { Connection } from './connection.ts';

interface Poll {
  after: number;
  done: Promise<unknown>;
  cancel: AbortController;
  waiters: number;
  request?: ClientRequest;
}

/**
 * One waiting request per log. Readers stop waiting every few seconds to poll, and the request outlasts that, because
 * ending it would cost a new connection each time.
 */
export class LongPolls {
  readonly #connection: Connection;
  readonly #polls = new Map<string, Poll>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async changed(log: string, after: number, stop: AbortSignal): Promise<void> {
    if (stop.aborted) return;
    const current = this.#polls.get(log);
    // A poll for an earlier slot is about to end by itself, and one for a later slot would miss this one.
    const poll = current?.after === after ? current : this.#start(log, after);
    let leave = (): void => {};
    const stopped = new Promise<void>((resolve) => {
      leave = resolve;
    });
    stop.addEventListener('abort', leave);
    poll.waiters++;
    keepProcessWhileAwaited(poll);
    try {
      await Promise.race([poll.done, stopped]);
    } finally {
      stop.removeEventListener('abort', leave);
      poll.waiters--;
      keepProcessWhileAwaited(poll);
    }
  }

  #start(log: string, after: number): Poll {
    const unused = this.#polls.get(log);
    if (unused?.waiters === 0) unused.cancel.abort();
    const poll: Poll = { after, done: Promise.resolve(), cancel: new AbortController(), waiters: 0 };
    const started = (request: ClientRequest): void => {
      poll.request = request.once('socket', () => keepProcessWhileAwaited(poll));
    };
    poll.done = this.#connection
      .call({ method: 'GET', log, path: `/changed?after=${after}`, stop: poll.cancel.signal, started })
      .then((reply) => reply.resume())
      .finally(() => {
        poll.request = undefined;
        if (this.#polls.get(log) === poll) this.#polls.delete(log);
      });
    this.#polls.set(log, poll);
    return poll;
  }
}

function keepProcessWhileAwaited({ request, waiters }: Poll): void {
  if (waiters > 0) request?.socket?.ref();
  else request?.socket?.unref();
}
