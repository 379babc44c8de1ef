import { chargeOf, type RunRow, type Settlement } from '../rules/ledger.ts';

export interface Run extends Pick<RunRow, 'id' | 'position' | 'seat' | 'host'> {
  grant: string | null;
  task: string | null;
  /** The mail that it was started for. */
  messages: string[];
  started: string;
  deadline: string;
  /** `lost`: its deadline passed and its runner never settled it. */
  outcome: 'running' | 'lost' | Settlement['outcome'];
  exitCode: number | null;
  seconds: number | null;
  /** What it is charged. */
  tokens: number;
  usd: number;
  /** What its command reported; null when it did not. */
  reported: { tokens: number | null; usd: number | null; partial: boolean };
  reserved: { tokens: number; usd: number };
  /** The end of its output. */
  tail: string;
}

export function toRun(row: RunRow, now: number): Run {
  const { id, position, seat, host, grant = null, task = null, messages = [], reserved, settled } = row;
  const charge = chargeOf(row);
  return {
    ...{ id, position, seat, host, grant, task, messages },
    started: new Date(row.started).toISOString(),
    deadline: new Date(row.deadline).toISOString(),
    outcome: settled?.outcome ?? (row.deadline > now ? 'running' : 'lost'),
    exitCode: settled?.exitCode ?? null,
    seconds: settled ? settled.millis / 1000 : null,
    tokens: charge.tokens,
    usd: charge.microUsd / 1e6,
    reported: {
      tokens: settled?.tokens ?? null,
      usd: settled?.microUsd === undefined ? null : settled.microUsd / 1e6,
      partial: settled?.partial ?? false,
    },
    reserved: { tokens: reserved.tokens, usd: reserved.microUsd / 1e6 },
    tail: settled?.tail ?? '',
  };
}
