import type { Halt, Run, Usage } from '@ringi/core';
import { cut } from '@ringi/core/internals';
import type { Context } from '../operations/context.ts';

export interface RunsResult {
  runs: Run[];
  /** What all the room's runs are charged, listed or not. */
  total: Usage;
  halt: Halt | null;
}

export async function runs(
  context: Context,
  { id, ...query }: { id?: string; task?: string; limit?: number },
): Promise<RunsResult> {
  const ledger = (await context.room()).runs;
  return {
    runs: id === undefined ? ledger.list(query) : [ledger.get(id)],
    total: ledger.total(),
    halt: ledger.halted() ?? null,
  };
}

export async function halt(
  context: Context,
  { lift, reason }: { lift?: boolean; reason?: string },
): Promise<{ room: string; halted: boolean }> {
  const room = await context.roomToWrite();
  // A long reason must not stand in the way of stopping.
  await (lift ? room.runs.lift() : room.runs.halt(reason && cut(reason, 300)));
  return { room: room.name, halted: !lift };
}
