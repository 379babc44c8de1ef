/** A controller that also aborts with `parent`. Abort it when done, which detaches it. */
export function childController(parent: AbortSignal | undefined): AbortController {
  const child = new AbortController();
  if (parent?.aborted) child.abort();
  parent?.addEventListener('abort', () => child.abort(), { signal: child.signal });
  return child;
}

/** The most that a timer can count. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Gives `work` a signal that aborts with `stop`, or when the time is up. `AbortSignal.timeout` keeps no process alive. */
export async function withinTime<T>(
  milliseconds: number,
  stop: AbortSignal | undefined,
  work: (over: AbortSignal) => Promise<T>,
): Promise<T> {
  const over = childController(stop);
  const timer = setTimeout(() => over.abort(), Math.min(milliseconds, MAX_TIMER_MS));
  try {
    return await work(over.signal);
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}
