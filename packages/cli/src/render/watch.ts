import { shellWord } from '@ringi/app';
import { neutralise, type Run, shortId } from '@ringi/core';
import { oneLine, quoted } from '@ringi/core/internals';
import type { WatchLine, WatchPreview, WatchSummary } from '@ringi/runner';
import { costOf, lengthOf, outcomeOf } from './run.ts';
import { count, lines, type Renderers, type Style } from './style.ts';

const TAIL_LINES = 10;

const mail = (ids: readonly string[]): string =>
  ids.length > 3 ? count(ids.length, 'message') : ids.map(shortId).join(', ');
const under = (grant: string | null): string => (grant ? `under grant ${shortId(grant)}` : 'without a grant');

function ended(run: Run, style: Style): string {
  const facts = [outcomeOf(run, style), lengthOf(run), costOf(run)].filter(Boolean).join(', ');
  return lines(
    `Run ${style.cyan(shortId(run.id))}: ${facts}`,
    run.tail && quoted(run.tail.split('\n').slice(-TAIL_LINES).join('\n')),
  );
}

function eventText(line: WatchLine, style: Style): string {
  switch (line.event) {
    case 'listening':
      return `Watching ${line.seat}. To end it: Ctrl-C, or \`ringi stop --session ${line.session}\``;
    case 'started':
      return `Run ${style.cyan(shortId(line.run.id))} started for ${mail(line.run.messages)}, ${under(line.run.grant)}`;
    case 'settled':
      return ended(line.run, style);
    case 'held':
      return `${style.yellow('Held')} ${mail(line.messages)}. ${line.message} ${line.hint}`;
    case 'backoff':
      return `Trying again in ${line.seconds}s.`;
    case 'ping':
      return `Answered a ping from ${line.from}${line.note ? `: ${oneLine(line.note, 200)}` : '.'}`;
    case 'unreachable':
      return `${style.yellow('Waiting for the store.')} ${neutralise(line.message)}`;
    case 'reachable':
      return 'The store is back.';
    case 'stopped':
      return `Stopped watching ${line.seat}.`;
  }
}

function preview({ seat, command, jobs, unjoined }: WatchPreview, style: Style): string {
  return lines(
    `The command for ${seat}: ${neutralise(command.map(shellWord).join(' '))}`,
    unjoined
      ? 'It would join first, so a dry run cannot tell what it would run.'
      : jobs.length === 0 && 'Nothing would run now.',
    ...jobs.map(({ messages, grant, held }) =>
      held
        ? `${style.yellow('Would hold')} ${mail(messages)}. ${held.message} ${held.hint}`
        : `Would run for ${mail(messages)}, ${under(grant)}.`,
    ),
  );
}

export const renderers: Renderers = {
  watch(result: WatchLine | WatchSummary | WatchPreview, style): string {
    if ('jobs' in result) return preview(result, style);
    if ('runs' in result)
      return result.runs.map((run) => ended(run, style)).join('\n') || `Nothing to run for ${result.seat}.`;
    return `${style.dim(new Date(result.time).toTimeString().slice(0, 8))} ${eventText(result, style)}`;
  },
};
