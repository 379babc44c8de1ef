// Runs are reserved before they start and settled after. None of these records reaches an inbox or wakes anyone.
import { isId, OPERATOR, shortId } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { isAmount, MAX_RUN_SECONDS } from './budget.ts';
import {
  type Charge,
  type GrantRow,
  liveRuns,
  NOTHING_USED,
  putGrant,
  requireGrant,
  shortfallOf,
  type Used,
} from './grants.ts';
import { inheritHop } from './hops.ts';
import { positionOfId } from './records.ts';
import { defineRule, type Rule, type RuleContext, refuse } from './rule.ts';
import { isCount, isRecordId, isTrue, list, oneOf, optional, type Shaped, text } from './shape.ts';
import { signal } from './signals.ts';
import { at } from './state.ts';
import { requireTask, type TaskRow } from './tasks.ts';

const DEFAULT_RUN_SECONDS = 1800;
const DEFAULT_DAILY_RUNS = 30;
export const MAX_RUN_MESSAGES = 100;
const DAY = 86_400_000;

const RUN_FIELDS = {
  host: isId,
  grant: optional(isRecordId),
  task: optional(isRecordId),
  messages: optional(list(isRecordId, MAX_RUN_MESSAGES)),
  seconds: optional(isCount),
  dailyRuns: optional(isCount),
  hop: optional(isAmount),
};

const SETTLE_FIELDS = {
  run: isRecordId,
  outcome: oneOf('ok', 'failed', 'timeout', 'stopped'),
  exitCode: optional(isCount),
  millis: isAmount,
  tokens: optional(isAmount),
  microUsd: optional(isAmount),
  partial: optional(isTrue),
  tail: optional(text(8192)),
};

export type RunRecord = Shaped<typeof RUN_FIELDS>;
export type Settlement = Omit<Shaped<typeof SETTLE_FIELDS>, 'run'>;

export interface RunRow extends Pick<RunRecord, 'host' | 'grant' | 'task' | 'messages'> {
  id: string;
  position: number;
  seat: string;
  started: number;
  deadline: number;
  reserved: Charge;
  settled?: Settlement;
}

export interface HaltRow {
  halted: boolean;
  /** The position of the latest halt. It ends every run reserved before it, even once it is lifted. */
  position: number;
  time: number;
  reason?: string;
}

export const RUNS = 'run/';
export const taskRunsIndex = (task: string): string => `task-run/${task}/`;

export const runAt = (rows: ReadRows, position: number): RunRow | undefined => rows.get(at(RUNS, position));

export function findRun(rows: ReadRows, id: string): RunRow | undefined {
  const position = positionOfId(rows, id);
  return position === undefined ? undefined : runAt(rows, position);
}

export const requireRun = (rows: ReadRows, id: string): RunRow =>
  findRun(rows, id) ?? refuse('not-a-run', `${shortId(id)} is not a run.`, 'See `runs`.');

export function latestRunOf(rows: ReadRows, seat: string): RunRow | undefined {
  const position = rows.get<number>(`latest-run/${seat}`);
  return position === undefined ? undefined : runAt(rows, position);
}

export const haltOf = (rows: ReadRows): HaltRow | undefined => rows.get('halt');

/** What every run in the room is charged, with or without a grant. */
export const roomUsed = (rows: ReadRows): Used => rows.get('used') ?? NOTHING_USED;

/** What was not reported in full stays charged at the reservation. */
export function chargeOf({ reserved, settled }: RunRow): Charge {
  if (!settled) return reserved;
  const charge = (reported: number | undefined, held: number): number =>
    reported === undefined || settled.partial ? Math.max(reported ?? 0, held) : reported;
  return {
    millis: settled.millis,
    tokens: charge(settled.tokens, reserved.tokens),
    microUsd: charge(settled.microUsd, reserved.microUsd),
  };
}

/** Stores a run, and moves the room's and the grant's totals from what it was charged to what it is charged now. */
function book({ rows, time }: RuleContext, run: RunRow, before: RunRow | undefined): void {
  const [now, was] = [chargeOf(run), before ? chargeOf(before) : NOTHING_USED];
  const moved = (used: Used): Used => ({
    runs: used.runs + (before ? 0 : 1),
    millis: used.millis - was.millis + now.millis,
    tokens: used.tokens - was.tokens + now.tokens,
    microUsd: used.microUsd - was.microUsd + now.microUsd,
  });
  rows.put(at(RUNS, run.position), run);
  rows.put('used', moved(roomUsed(rows)));
  if (run.grant === undefined) return;
  const grant = requireGrant(rows, run.grant);
  const others = liveRuns(grant, time).filter(([id]) => id !== run.id);
  const open = Object.fromEntries(run.settled ? others : [...others, [run.id, run.deadline]]);
  putGrant(rows, { ...grant, used: moved(grant.used), open });
}

/** How long a run may last: the smaller of the grant's limit and the runner's. */
export function runMillis(grant: GrantRow | undefined, seconds: number | undefined): number {
  const granted = grant?.limits.runSeconds;
  return Math.min(seconds ?? granted ?? DEFAULT_RUN_SECONDS, granted ?? MAX_RUN_SECONDS) * 1000;
}

const held = (code: string, message: string, hint: string): never => refuse(code, message, hint, { kind: 'held' });

function requireCover(grant: GrantRow, time: number, task: TaskRow | undefined): void {
  const shortfall = shortfallOf(grant, time);
  if (!shortfall) return;
  const attach = `reply ${task ? shortId(task.id) : '<task>'} --grant <id> -m …`;
  const how =
    task && task.requester !== OPERATOR
      ? `ask ${task.requester}, whose task it is, to run \`ringi agent ${attach}\``
      : `attach it with \`ringi ${attach}\`, or to all your open tasks with \`ringi grant attach <id>\``;
  const topUp = `Make another with \`ringi grant create\`, and ${how}.`;
  held(shortfall.code, shortfall.message, shortfall.code === 'grant-busy' ? 'Try again then.' : topUp);
}

/** A seat's runs without a grant are numbered, so the one that must be a day old by now is found in one look. */
function countAgainstDay(rows: Rows, seat: string, time: number, most: number): void {
  const index = `ungranted/${seat}/`;
  const count = rows.get<number>(`n/${index}`) ?? 0;
  if (count >= most && (most === 0 || time - (rows.get<number>(at(index, count - most)) ?? 0) < DAY)) {
    held(
      'daily-cap',
      `${seat} has reached its limit of ${most} runs a day without a grant.`,
      'Give the work a grant, or start the watcher with a higher --max-runs.',
    );
  }
  rows.put(at(index, count), time);
  rows.put(`n/${index}`, count + 1);
}

export const LEDGER_RULES: Record<string, Rule> = {
  run: defineRule(RUN_FIELDS, {
    apply(context, record): void {
      const { rows, id, position, author: seat, time } = context;
      if (haltOf(rows)?.halted)
        held('halted', 'The room is halted.', 'The operator can allow runs again with `ringi halt --lift`.');
      const work = record.task === undefined ? undefined : requireTask(rows, record.task);
      const task = work?.id;
      const grant = record.grant === undefined ? undefined : requireGrant(rows, record.grant);
      if (grant) requireCover(grant, time, work);
      else countAgainstDay(rows, seat, time, record.dailyRuns ?? DEFAULT_DAILY_RUNS);

      const { runTokens: tokens = 0, runMicroUsd: microUsd = 0 } = grant?.limits ?? {};
      const millis = runMillis(grant, record.seconds);
      const { host, messages } = record;
      const reserved = { millis, tokens, microUsd };
      book(
        context,
        {
          id,
          position,
          seat,
          host,
          grant: grant?.id,
          task,
          messages,
          started: time,
          deadline: time + millis,
          reserved,
        },
        undefined,
      );
      rows.put(`latest-run/${seat}`, position);
      if (task) rows.put(at(taskRunsIndex(task), position), 1);
      inheritHop(rows, seat, record.hop);
      signal(context, 'usage.reserve', id);
    },
  }),
  settle: defineRule(SETTLE_FIELDS, {
    apply(context, { run: id, outcome, exitCode, millis, tokens, microUsd, partial, tail }): void {
      const run = requireRun(context.rows, id);
      if (run.seat !== context.author)
        refuse('not-the-runner', `Only ${run.seat} settles its run.`, 'It stays charged at its reservation.');
      if (run.settled) refuse('already-settled', `The run ${shortId(id)} is already settled.`, 'See `runs`.');
      book(context, { ...run, settled: { outcome, exitCode, millis, tokens, microUsd, partial, tail } }, run);
      signal(context, 'usage.settle', id);
    },
  }),
  halt: defineRule(
    { lift: optional(isTrue), reason: optional(text(1024)) },
    {
      rootOnly: true,
      apply({ rows, position, time }, { lift, reason }): void {
        const halt = haltOf(rows);
        if (!lift) rows.put('halt', { halted: true, position, time, reason } satisfies HaltRow);
        else if (halt) rows.put('halt', { ...halt, halted: false } satisfies HaltRow);
      },
    },
  ),
};
