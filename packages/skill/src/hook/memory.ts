import type { Room } from '@ringi/core';

/** What the hooks of one chat remember between calls. */
export interface Memory {
  /** The position of the newest mail that was announced. */
  told: number;
  /** The position of the newest mail for which a turn was continued, or refused by the guard. */
  urged: number;
  /** Turns that mail has started since the operator last spoke. */
  streak: number;
  /** The chat may have forgotten its seat: for certain, or perhaps. */
  forgot?: 'surely' | 'perhaps';
  remindedAt?: number;
  /** The Cursor turn whose start was answered. */
  greeted?: string;
  /** The one process that may wake the chat. */
  waiter?: number;
}

const BLANK: Memory = { told: -1, urged: -1, streak: 0 };

/**
 * Lets `decide` change the memory, as one step among processes. That is what keeps two hooks that run at once, such as
 * Cursor's own and Claude Code's under Cursor, from both speaking. The lock is taken only if something changes.
 */
export function remember<T>({ log: { replica } }: Room, handle: string, decide: (memory: Memory) => T): T {
  const note = `hook/${Buffer.from(handle).toString('hex')}`;
  const attempt = (): { result: T; memory: Memory; changed: boolean } => {
    const before = replica.notes.get<Memory>(note) ?? BLANK;
    const memory = { ...before };
    const result = decide(memory);
    return { result, memory, changed: JSON.stringify(memory) !== JSON.stringify(before) };
  };
  const trial = attempt();
  if (!trial.changed) return trial.result;
  return replica.transaction(() => {
    const { result, memory } = attempt();
    replica.notes.put(note, memory);
    return result;
  });
}
