import { EventEmitter, on } from 'node:events';
import { type Context, childController, findSeat, type Input, type Seat, seatName, usageError } from '@ringi/app';
import { isRingiError, OPERATOR, type Room, type Run, shortId } from '@ringi/core';
import { MAX_RUN_SECONDS, reworded, toId } from '@ringi/core/internals';
import { type Agent, commandOf, parseAgent, requireInstalled } from '../turns/agent.ts';
import { Gate } from './gate.ts';
import { invitedSeat } from './invited.ts';
import type { RunSource, WatchEvent } from './job.ts';
import { MailSource } from './mail.ts';
import type { WATCH_FIELDS } from './operations.ts';
import { briefingFor } from './prompt.ts';
import { holdSeat, requireMayWatch } from './seat.ts';
import { withSmallHeap } from './small-heap.ts';
import { Watcher, type WatchOptions } from './watcher.ts';

type WatchInput = Input<typeof WATCH_FIELDS>;

/** One line of a running watcher's output. */
export type WatchLine = (WatchEvent | { event: 'stopped' }) & { seat: string; session: string; time: string };

/** What `--once` did. */
export interface WatchSummary {
  seat: string;
  runs: Run[];
}

/** What `--dry-run` found. Each job is judged on its own, as if it were the next. */
export interface WatchPreview {
  seat: string;
  command: string[];
  /** It would join first, so `jobs` says nothing about its work. */
  unjoined?: true;
  jobs: { messages: string[]; grant: string | null; held: { code: string; message: string; hint: string } | null }[];
}

const PREVIEW_JOBS = 20;

function checkNumbers({ maxHop, maxFailures, runSeconds }: WatchInput): void {
  const zero = Object.entries({ 'max-hop': maxHop, 'max-failures': maxFailures, 'run-seconds': runSeconds }).find(
    ([, n]) => n === 0,
  );
  if (zero)
    throw usageError(`--${zero[0]} must be 1 or more.`, 'Leave it out for its default. No value turns a guard off.');
  if ((runSeconds ?? 0) > MAX_RUN_SECONDS)
    throw usageError(`--run-seconds is at most ${MAX_RUN_SECONDS}, a week.`, 'Lower it.');
}

/** People give the invitation in place of the seat, as they do with `join`. */
const namedSeat = (context: Context, typed: string): Promise<Seat> =>
  findSeat(context.app, typed, context.hubName()).catch((error: unknown) => {
    if (!isRingiError(error) || error.kind !== 'usage') throw error;
    const hint = `${error.hint} An invitation goes after the seat: ringi watch <room>/<agent> --invitation <file>`;
    throw reworded(error, { hint });
  });

/** A dry run of a seat that has yet to join has no room to look at. */
async function openSeat(context: Context, seat: Seat, input: WatchInput): Promise<Room | undefined> {
  if (seat.agent === OPERATOR) throw usageError("A watcher cannot take the operator's seat.", "Name an agent's.");
  const hub = await context.app.hub(seat.hub);
  const room = await context.app.room(seat).catch((error: unknown) => {
    if (!isRingiError(error, 'not-joined')) throw error;
    if (input.join) return input.dryRun ? undefined : hub.join(seat.room.name, seat.agent);
    throw reworded(error, { hint: 'Check the name, or join under it with --join or --invitation <file>.' });
  });
  if (!room) return undefined;
  await context.syncOrStale(room.log);
  room.members.requireAdmitted();
  return room;
}

async function sourcesOf(context: Context, room: Room, agent: Agent, input: WatchInput): Promise<RunSource[]> {
  const acceptFrom = input.acceptFrom?.map((id) => toId(id, 'agent name'));
  const strangers = acceptFrom?.filter((id) => !room.members.get(id)) ?? [];
  if (strangers.length > 0)
    context.note(`--accept-from names ${strangers.join(', ')}, who is not in ${room.name} so far.`);
  const briefing = agent.host === 'exec' ? undefined : briefingFor(room);
  const shared = { maxHop: input.maxHop, acceptFrom };
  if (!input.claim) return [new MailSource(room, { ...shared, briefing })];
  const { claimSource } = await import('../claims/flags.ts');
  const claims = await claimSource(context, room, input, { ...shared, briefed: briefing !== undefined });
  return [new MailSource(room, { ...shared, briefing, covered: (message) => claims.covers(message) }), claims];
}

function previewJobs(room: Room, options: WatchOptions): WatchPreview['jobs'] {
  const jobs: WatchPreview['jobs'] = [];
  for (const source of options.sources) {
    for (const job of source.jobs()) {
      if (jobs.length === PREVIEW_JOBS) break;
      const gate = new Gate(job, options);
      const error = gate.rehearse(room)?.error;
      const held = error ? { code: error.code, message: error.message, hint: error.hint } : null;
      jobs.push({ messages: job.messages.map(({ id }) => id), grant: gate.planned?.grant ?? null, held });
    }
  }
  return jobs;
}

async function* watchLines(context: Context, room: Room, seat: Seat, options: WatchOptions): AsyncIterable<WatchLine> {
  const held = holdSeat(context, room, seat);
  const ending = childController(context.caller.stop);
  const reports = new EventEmitter();
  const lines = on(reports, 'line');
  const report = (event: WatchEvent | { event: 'stopped' }): void =>
    void reports.emit('line', { ...event, seat: seatName(seat), session: held.handle, time: new Date().toISOString() });
  const watching = new Watcher(room, {
    ...options,
    variables: held.variables,
    holdsSeat: held.isHeld,
    stop: ending.signal,
    report,
  })
    .watch()
    .then(
      () => report({ event: 'stopped' }),
      (error: unknown) => void reports.emit('line', undefined, error),
    );
  try {
    for await (const [line, error] of lines as AsyncIterable<[WatchLine | undefined, unknown]>) {
      if (!line) throw error;
      yield line;
      if (line.event === 'stopped') return;
    }
  } finally {
    ending.abort();
    await watching;
    held.release();
  }
}

/** An error takes the summary's place, so it must own up to the runs that were paid for before it. */
async function runsOf(lines: AsyncIterable<WatchLine>): Promise<Run[]> {
  const runs: Run[] = [];
  try {
    for await (const line of lines) if (line.event === 'settled') runs.push(line.run);
  } catch (error) {
    if (!isRingiError(error) || runs.length === 0) throw error;
    const made = `Runs made before it stopped: ${runs.map(({ id }) => shortId(id)).join(', ')}.`;
    throw reworded(error, { hint: `${error.hint}\n${made}`, details: { runs: runs.map(({ id }) => id) } });
  }
  return runs;
}

export async function watch(
  context: Context,
  input: WatchInput,
): Promise<WatchPreview | WatchSummary | AsyncIterable<WatchLine>> {
  const { app, terminal } = context;
  const agent = parseAgent(input);
  checkNumbers(input);
  if (!input.claim && (input.worktree ?? input.check ?? input.attempts) !== undefined) {
    throw usageError('--worktree, --check and --attempts are for claimed work.', 'Add --claim.');
  }
  if (input.url !== undefined && input.invitation === undefined) {
    throw usageError('--url goes with --invitation.', 'Without one, use `ringi hub add`.');
  }
  const invited = input.invitation === undefined ? undefined : await invitedSeat(context, input.seat, input.invitation);
  let seat = invited?.seat ?? (await namedSeat(context, input.seat));
  if (!input.dryRun) requireMayWatch(context, seat, input.handoff ?? false);
  try {
    requireInstalled(agent, terminal.env);
  } catch (error) {
    if (!input.dryRun || !isRingiError(error)) throw error;
    context.note(`${error.message} ${error.hint}`);
  }
  const preview = { seat: seatName(seat), command: commandOf(agent, { access: 'work', home: app.home.path }) };
  if (invited && input.dryRun) return { ...preview, unjoined: true, jobs: [] };
  if (invited) seat = await invited.join(input.url);
  const room = await openSeat(context, seat, input);
  if (!room) return { ...preview, unjoined: true, jobs: [] };
  const { once, requireGrant, maxRuns: dailyRuns, runSeconds: seconds, maxFailures } = input;
  const options: WatchOptions = {
    ...{ agent, once, requireGrant, dailyRuns, seconds, maxFailures },
    ...{ home: app.home.path, cwd: terminal.cwd, env: terminal.env },
    sources: await sourcesOf(context, room, agent, input),
  };
  if (input.dryRun) return { ...preview, jobs: previewJobs(room, options) };
  const lines = watchLines(context, room, seat, options);
  return once ? { seat: seatName(seat), runs: await runsOf(lines) } : withSmallHeap(lines);
}
