import { expect, vi } from 'vitest';

/** Short of a test's own time limit, so that a failure names the wait. */
const PATIENCE_MS = 100_000;

export const until = (condition, timeout = PATIENCE_MS) => vi.waitUntil(condition, { timeout, interval: 20 });
export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS });
