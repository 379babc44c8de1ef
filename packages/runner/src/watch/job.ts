import type { Message, RingiError, Run } from '@ringi/core';
import type { AgentPlan, RunScope, RunVerdict } from '../turns/reserved.ts';

/** One run that a watcher could make. The watcher reserves it, has it performed, and settles it. */
export interface Job {
  /** What it is for. If it cannot run, the notice answers the first, and their work moves to the waiting state. */
  messages: readonly Message[];
  /** What to reserve. Runs again after a lost race, and returns nothing if the job has gone. May throw `held`. */
  plan: AgentPlan;
  /** Any steps before the command, one `scope.turn` (the seat's variables are filled in), and any steps after. */
  perform(scope: RunScope): Promise<RunVerdict | undefined>;
  /** How many commands may fail in a row before the watcher gives up, unless `--max-failures` says. */
  patience?: number;
}

export interface RunSource {
  /** Called once the watcher holds the seat, before any job. */
  start?(): Promise<void>;
  /** Asked after every catch-up and every poll, from the replica alone. The first job that can be reserved runs. */
  jobs(): Iterable<Job>;
  /** Whether this source deals with a message that names the agent, which then starts no run as mail. */
  covers?(message: Message): boolean;
}

export type WatchEvent =
  | { event: 'started' | 'settled'; run: Run }
  | { event: 'held'; code: string; message: string; hint: string; messages: string[] }
  | { event: 'backoff'; seconds: number }
  | { event: 'ping'; from: string; note?: string }
  | { event: 'unreachable'; message: string }
  | { event: 'listening' | 'reachable' };

export interface Hold {
  job: Job;
  error: RingiError;
  /** The grant that could not cover it. */
  grant?: string;
}
