import { Session } from 'node:inspector';
import { setFlagsFromString } from 'node:v8';

const QUIET_MS = 3000;

/** Unlike `gc()`, this also gives the emptied pages back. The session is within the process, and opens no port. */
function shrinkHeap(): void {
  const session = new Session();
  session.connect();
  session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()));
}

/**
 * Passes on the events of a process that is mostly idle. Left to itself, V8 grows the heap by 40 MiB in a burst, and
 * keeps the burst's last garbage until the next one.
 */
export async function* withSmallHeap<T>(events: AsyncIterable<T>): AsyncIterable<T> {
  for (const flag of ['--semi-space-growth-factor=1', '--optimize-for-size']) setFlagsFromString(flag);
  const collectWhenQuiet = setTimeout(shrinkHeap, QUIET_MS).unref();
  try {
    for await (const event of events) {
      collectWhenQuiet.refresh();
      yield event;
    }
  } finally {
    clearTimeout(collectWhenQuiet);
  }
}
