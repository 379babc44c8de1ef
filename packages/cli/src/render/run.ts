import { type Run, shortId } from '@ringi/core';
import { quoted } from '@ringi/core/internals';
import { inline } from './message.ts';
import { ago, columns, lines, type Style } from './style.ts';

export const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

export const spending = ({ tokens, usd }: { tokens: number; usd: number }): string =>
  [tokens > 0 && `${tokens} tokens`, usd > 0 && dollars(usd)].filter(Boolean).join(', ');

/** Says so when a figure is the reservation and not the command's own. */
export function costOf(run: Run): string {
  const assumed = run.usd > (run.reported.usd ?? 0) || run.tokens > (run.reported.tokens ?? 0);
  return spending(run) + (assumed ? ' (reserved)' : '');
}

export function outcomeOf({ outcome, exitCode }: Run, { green, red, yellow }: Style): string {
  if (outcome === 'failed') return red(exitCode ? `exit ${exitCode}` : outcome);
  return outcome === 'ok' ? green(outcome) : yellow(outcome);
}

export const lengthOf = ({ seconds }: Run): string =>
  seconds === null ? '' : `${seconds.toFixed(seconds < 10 ? 1 : 0)}s`;

export function runRow(run: Run, style: Style): string[] {
  const last = run.tail.trimEnd().split('\n').at(-1);
  return [
    style.cyan(shortId(run.id)),
    style.dim(ago(run.started)),
    run.seat,
    run.host,
    run.task ? `task ${shortId(run.task)}` : '',
    outcomeOf(run, style),
    lengthOf(run),
    costOf(run),
    last ? style.dim(inline(last, style, 90)) : '',
  ];
}

export function showRun(run: Run, style: Style): string {
  const facts = {
    seat: `${run.seat} (${run.host})`,
    task: run.task && shortId(run.task),
    grant: run.grant ? shortId(run.grant) : 'none',
    mail: run.messages.map(shortId).join(' '),
    started: `${run.started} (${ago(run.started)})`,
    deadline: run.seconds === null && run.deadline,
    took: lengthOf(run),
    cost: costOf(run),
  };
  return lines(
    `${style.cyan(shortId(run.id))}  ${outcomeOf(run, style)}`,
    columns(
      Object.entries(facts).flatMap(([name, fact]) => (fact ? [[style.dim(name), fact]] : [])),
      '  ',
    ),
    run.tail && quoted(run.tail),
  );
}
