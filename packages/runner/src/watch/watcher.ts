import { randomUUID } from 'node:crypto';
import { childController } from '@ringi/app';
import { answerPings, describeAlarm, isRingiError, RingiError, type Room, type Run, shortId } from '@ringi/core';
import { quoted } from '@ringi/core/internals';
import { idleNews, isPassing } from '../turns/news.ts';
import { type RunScope, spendRun } from '../turns/reserved.ts';
import type { TurnOptions, TurnResult } from '../turns/turn.ts';
import { Gate, type Guards } from './gate.ts';
import type { Hold, Job, RunSource, WatchEvent } from './job.ts';
import { tellOperator } from './notices.ts';

export const DEFAULT_MAX_FAILURES = 4;
const MAX_BACKOFF_SECONDS = 600;

export interface WatchOptions extends Guards, Pick<TurnOptions, 'home' | 'cwd' | 'env' | 'variables'> {
  /** In order of precedence. */
  sources: readonly RunSource[];
  /** Runs what can run now, then returns. A failure, a hold or an unreachable store is then an error. */
  once?: boolean;
  maxFailures?: number;
  stop?: AbortSignal;
  /** Asked after each catch-up and before each run. Once it says no, the watcher ends, though not in the middle of a run. */
  holdsSeat?(): boolean;
  report?(event: WatchEvent): void;
}

/** Holds one seat, and makes one run at a time of the jobs that its sources offer. */
export class Watcher {
  /** How many runs it has made. */
  runs = 0;
  readonly #room: Room;
  readonly #options: WatchOptions;
  readonly #ending: AbortController;
  #listening = false;
  #reachable = true;
  #failures = 0;
  #notBefore = 0;
  /** The holds of the last look, so that each is reported when it begins and not at every poll. */
  #holds = new Map<string, Hold>();
  /** A reservation whose outcome is not known yet. It is tried again under the same key, so it is never paid twice. */
  #inDoubt: { gate: Gate; key: string } | undefined;

  constructor(room: Room, options: WatchOptions) {
    this.#room = room;
    this.#options = options;
    this.#ending = childController(options.stop);
  }

  async watch(): Promise<void> {
    const { once } = this.#options;
    try {
      for await (const { trouble } of idleNews(this.#room, this.#ending.signal)) {
        try {
          if (trouble) throw trouble;
          const ran = await this.#step();
          // With nothing to write, no error would say that the store was wiped.
          const [alarm] = this.#room.alarms().map(describeAlarm);
          this.#noteStore(alarm && { message: `ALARM: ${alarm.message}. ${alarm.hint}` });
          if (once && !ran) break;
        } catch (error) {
          if (once || !isPassing(error)) throw error;
          this.#noteStore(error);
        }
      }
      const [hold] = this.#holds.values();
      if (once && hold && !this.#ending.signal.aborted) throw hold.error;
    } finally {
      this.#ending.abort();
      await this.#signOff();
    }
  }

  /** Returns whether it made a run. */
  async #step(): Promise<boolean> {
    const room = this.#room;
    if (!this.#listening && this.#holdsSeat()) {
      await room.members.setListener('watcher');
      for (const source of this.#options.sources) await source.start?.();
      this.#listening = true;
      this.#options.report?.({ event: 'listening' });
    }
    await this.#attend(false);
    if (this.#ending.signal.aborted || room.log.clock.now() < this.#notBefore) return false;
    const holds = new Map<string, Hold>();
    for (const gate of this.#gates()) {
      const outcome = await this.#reserve(gate);
      if (outcome && 'error' in outcome) await this.#hold(outcome, holds);
      else if (outcome) {
        await this.#run(gate.job, outcome);
        return true;
      }
    }
    this.#holds = holds;
    return false;
  }

  *#gates(): Iterable<Gate> {
    if (this.#inDoubt) yield this.#inDoubt.gate;
    for (const source of this.#options.sources) for (const job of source.jobs()) yield new Gate(job, this.#options);
  }

  async #reserve(gate: Gate): Promise<Run | Hold | undefined> {
    const doubted = this.#inDoubt?.gate === gate ? this.#inDoubt.key : undefined;
    const hold = doubted ? undefined : gate.rehearse(this.#room);
    if (hold || !gate.planned) return hold;
    const key = doubted ?? randomUUID();
    try {
      const run = await this.#room.runs.reserve((composing) => (this.#holdsSeat() ? gate.plan(composing) : undefined), {
        key,
      });
      this.#inDoubt = undefined;
      return run;
    } catch (error) {
      this.#inDoubt =
        isRingiError(error, 'outcome-unknown') || (doubted && isPassing(error)) ? { gate, key } : undefined;
      return gate.holdFor(error);
    }
  }

  async #hold(hold: Hold, holds: Map<string, Hold>): Promise<void> {
    const { job, error, grant } = hold;
    const { code, message, hint } = error;
    const messages = job.messages.map(({ id }) => id);
    const name = [code, grant, messages[0], messages.at(-1)].join('/');
    holds.set(name, hold);
    if (this.#holds.has(name)) return;
    // A full grant frees itself, and the operator knows of their own halt.
    if (code !== 'grant-busy' && code !== 'halted') {
      const today = new Date(this.#room.log.clock.now()).toISOString().slice(0, 10);
      await tellOperator(this.#room, job, error, `${code}/${grant ?? (code === 'hop-limit' ? messages[0] : today)}`);
    }
    this.#holds.set(name, hold);
    this.#options.report?.({ event: 'held', code, message, hint, messages });
  }

  async #run(job: Job, reserved: Run): Promise<void> {
    const room = this.#room;
    const { agent, home, cwd, env, variables, report } = this.#options;
    let turn: TurnResult | undefined;
    const seated = (scope: RunScope): RunScope => ({
      ...scope,
      turn: async (given): Promise<TurnResult> => {
        turn = await scope.turn({ home, cwd, env, ...given, variables: { ...variables, ...given.variables } });
        // A sandboxed command can only queue its messages.
        await room.outbox.flush();
        return turn;
      },
    });
    const options = {
      stop: this.#ending.signal,
      secret: job.messages.some((message) => message.private),
      onNews: (): Promise<void> =>
        this.#attend(true).catch((error: unknown) => (isPassing(error) ? undefined : Promise.reject(error))),
    };
    this.runs++;
    report?.({ event: 'started', run: reserved });
    const run = await spendRun(room, agent, reserved, options, (scope) => job.perform(seated(scope)));
    report?.({ event: 'settled', run });
    if (turn?.outcome === 'ok') this.#failures = 0;
    else if (turn && turn.outcome !== 'stopped') await this.#failed(job, run, turn);
  }

  async #failed(job: Job, run: Run, { outcome, exitCode, tail }: TurnResult): Promise<void> {
    const { once, maxFailures = job.patience ?? DEFAULT_MAX_FAILURES, report } = this.#options;
    const failures = ++this.#failures;
    const how =
      outcome === 'timeout' ? 'reached its time limit' : `failed${exitCode ? ` with exit code ${exitCode}` : ''}`;
    const hint = `See its output with \`ringi runs ${shortId(run.id)}\`, then start the watcher again.`;
    if (failures >= maxFailures) {
      const error = new RingiError(
        'gave-up',
        `The watcher gave up after ${failures} failed ${failures === 1 ? 'run' : 'runs'} in a row. The last ${how}.`,
        { hint },
      );
      await tellOperator(this.#room, job, error, `gave-up/${job.messages[0]?.id ?? run.id}`);
      throw error;
    }
    if (once)
      throw new RingiError(
        'run-failed',
        `The command ${how}. Its mail is kept.${tail && `\n${quoted(tail.slice(-500))}`}`,
        { hint },
      );
    const seconds = Math.min(4 ** (failures - 1), MAX_BACKOFF_SECONDS);
    this.#notBefore = this.#room.log.clock.now() + seconds * 1000;
    report?.({ event: 'backoff', seconds });
  }

  /** What a watcher owes its seat at all times, in a run or not. */
  async #attend(busy: boolean): Promise<void> {
    const room = this.#room;
    if (!busy && !this.#holdsSeat()) return this.#ending.abort();
    // Throws why, if the seat may no longer write: it was removed, or the room is archived.
    const [refusal] = room.dryRun([{ compose: () => [{ type: 'presence', listener: 'watcher' }] }]);
    if (refusal) throw refusal;
    const [ping] = await Promise.all([
      answerPings(room, { listener: 'watcher', busy }),
      room.outbox.flush(),
      room.runs.flush(),
    ]);
    if (ping) this.#options.report?.({ event: 'ping', from: ping.from, note: ping.note });
  }

  #holdsSeat(): boolean {
    return this.#options.holdsSeat?.() ?? true;
  }

  #noteStore(trouble?: { message: string }): void {
    if (this.#reachable === !trouble) return;
    this.#reachable = !trouble;
    this.#options.report?.(trouble ? { event: 'unreachable', message: trouble.message } : { event: 'reachable' });
  }

  /** Whoever took the seat away has said who listens now. */
  async #signOff(): Promise<void> {
    if (!this.#listening || !this.#reachable || !this.#holdsSeat()) return;
    await this.#room.members.setListener('nobody').catch((error: unknown) => {
      if (!isRingiError(error)) throw error;
    });
  }
}
