import { childController } from '@ringi/app';
import type { Room, Run, RunPlan, RunRequest } from '@ringi/core';
import { type Agent, requireDollarMeter } from './agent.ts';
import { GRACE_SECONDS } from './guard.ts';
import { news } from './news.ts';
import { runTurn, type TurnOptions, type TurnResult } from './turn.ts';

export type AgentRequest = Omit<RunRequest, 'host'>;
export type AgentPlan = (...args: Parameters<RunPlan>) => AgentRequest | undefined;

/** A plan for `room.runs.reserve` that refuses a dollar grant to an agent whose dollars cannot be counted. */
export function planFor(agent: Agent, plan: AgentPlan): RunPlan {
  return (composing) => {
    const request = plan(composing);
    return (
      request && {
        ...request,
        host: agent.host,
        vet(grant): void {
          if (grant?.budget.usd !== undefined) requireDollarMeter(agent);
          request.vet?.(grant);
        },
      }
    );
  };
}

export type ReservedTurnOptions = Omit<TurnOptions, 'seconds' | 'maxMicroUsd' | 'stop'>;

/** What the steps of one reserved run share. */
export interface RunScope {
  run: Run;
  /** Aborts on a halt, on removal from the room, and on the caller's own `stop`. */
  stop: AbortSignal;
  secondsLeft(): number;
  /**
   * Runs the agent, once, until the run's deadline at most. It gets `RINGI_RUN` and `RINGI_GRANT`.
   * A `stop` of the caller's own must also abort with the scope's.
   */
  turn(options: ReservedTurnOptions & Partial<Pick<TurnOptions, 'seconds' | 'stop'>>): Promise<TurnResult>;
}

export interface SpendOptions {
  stop?: AbortSignal;
  /** Keeps the output out of the log, which every member reads. */
  secret?: boolean;
  /** Called after each catch-up while the run lasts. */
  onNews?(): Promise<void> | void;
}

/** How the steps say that a run went; by default as its turn did. */
export type RunVerdict = Partial<Pick<TurnResult, 'outcome' | 'tail'>>;

/** Carries out a reserved run and settles it, whatever `steps` does or throws. Returns the run as it then stands. */
export async function spendRun(
  room: Room,
  agent: Agent,
  run: Run,
  options: SpendOptions,
  steps: (scope: RunScope) => Promise<RunVerdict | undefined>,
): Promise<Run> {
  const { clock } = room.log;
  const started = performance.now();
  const ending = childController(options.stop);
  const mustEnd = (): boolean => room.runs.haltedSince(run) || !room.members.admitted() || room.info().archived;
  const secondsLeft = (): number => Math.max(0, Date.parse(run.deadline) - clock.now()) / 1000;
  const revoked = run.grant !== null && room.decisions.grant(run.grant).revoked;
  if (mustEnd() || revoked || secondsLeft() === 0) ending.abort();

  async function listen(): Promise<void> {
    for await (const _ of news(room, ending.signal)) {
      // Timers stand still while a machine sleeps, and the deadline does not.
      const overslept = clock.now() > Date.parse(run.deadline) + GRACE_SECONDS * 1000;
      if (overslept || mustEnd()) ending.abort();
      else await options.onNews?.();
    }
  }
  let listening: Promise<unknown> | undefined;
  let turn: TurnResult | undefined;
  let verdict: RunVerdict | undefined;
  const scope: RunScope = {
    run,
    stop: ending.signal,
    secondsLeft,
    async turn(given): Promise<TurnResult> {
      const variables = { RINGI_RUN: run.id, RINGI_GRANT: run.grant ?? '', ...given.variables };
      const maxMicroUsd = Math.round(run.reserved.usd * 1e6);
      const seconds = Math.min(secondsLeft(), given.seconds ?? Number.POSITIVE_INFINITY);
      // Until it has answered, the turn has spent an unknown amount.
      turn = { outcome: 'failed', exitCode: null, seconds: 0, tail: '', text: '', spend: {} };
      turn = await runTurn(agent, { ...given, variables, maxMicroUsd, seconds, stop: given.stop ?? ending.signal });
      return turn;
    },
  };
  try {
    const working = steps(scope);
    // A runner that can no longer read the room would miss a halt.
    listening = listen().catch(() => ending.abort());
    verdict = await working;
  } catch (error) {
    verdict = { outcome: 'failed', tail: error instanceof Error ? error.message : String(error) };
    throw error;
  } finally {
    ending.abort();
    const { tokens, microUsd, partial } = turn?.spend ?? { tokens: 0, microUsd: 0 };
    const tail = options.secret ? '' : (verdict?.tail ?? turn?.tail ?? '').slice(-2000);
    await room.runs.settle(run.id, {
      outcome: verdict?.outcome ?? turn?.outcome ?? 'stopped',
      exitCode: turn?.exitCode ?? undefined,
      millis: Math.round(performance.now() - started),
      ...{ tokens, microUsd, partial: partial || undefined, tail: tail || undefined },
    });
    await listening;
  }
  return room.runs.get(run.id);
}

/** Reserves a run, runs one turn in it and settles it. Throws an error of kind `held` when it cannot be reserved. */
export async function meteredTurn(
  room: Room,
  agent: Agent,
  request: AgentRequest,
  options: ReservedTurnOptions & SpendOptions,
): Promise<TurnResult & { run: Run }> {
  const reserved = (await room.runs.reserve(planFor(agent, () => request))) as Run;
  let turn!: TurnResult;
  const run = await spendRun(room, agent, reserved, options, async (scope) => {
    turn = await scope.turn(options);
    return turn;
  });
  return { ...turn, run };
}
