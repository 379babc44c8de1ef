import { isRingiError, RingiError, type Room, type RunPlan } from '@ringi/core';
import { reservationChange } from '@ringi/core/internals';
import type { Agent } from '../turns/agent.ts';
import { planFor } from '../turns/reserved.ts';
import type { Hold, Job } from './job.ts';

export interface Guards {
  agent: Agent;
  /** Runs nothing that no grant pays for. */
  requireGrant?: boolean;
  /** The most runs in 24 hours without a grant. */
  dailyRuns?: number;
  /** The watcher's own limit on one run. */
  seconds?: number;
}

/** A job's plan under the watcher's guards, and what became of it when it was last tried. */
export class Gate {
  readonly job: Job;
  readonly plan: RunPlan;
  /** Whether the job still had something to reserve, and under which grant. */
  planned: { grant?: string } | undefined;

  constructor(job: Job, { agent, requireGrant, dailyRuns, seconds }: Guards) {
    this.job = job;
    const plan = planFor(agent, job.plan);
    this.plan = (composing) => {
      this.planned = undefined;
      const request = plan(composing);
      return (
        request && {
          ...request,
          seconds,
          dailyRuns,
          vet: (grant): void => {
            this.planned = { grant: grant?.id };
            request.vet?.(grant);
            if (grant || !requireGrant) return;
            throw new RingiError('no-grant', 'The watcher runs only work that has a grant, and this has none.', {
              kind: 'held',
              hint: "Send it as a task with --grant <id>. `ringi grant attach <id>` gives one to your open tasks; for an agent's task, ask that agent to run `ringi agent reply <task> --grant <id> -m …`.",
            });
          },
        }
      );
    };
  }

  /** Tries the reservation on the replica, which costs the store nothing. */
  rehearse(room: Room): Hold | undefined {
    const [error] = room.dryRun([reservationChange(this.plan)]);
    return error && this.holdFor(error);
  }

  /** Throws any error that is not a guard's or a budget's. */
  holdFor(error: unknown): Hold {
    if (!isRingiError(error) || error.kind !== 'held') throw error;
    return { job: this.job, error, grant: this.planned?.grant };
  }
}
