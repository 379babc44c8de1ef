import type { Decided, Funded, GrantsResult, PingResult, RunsResult } from '@ringi/app';
import { type Authority, formatBudget, type Grant, type Halt, type Proposal, type Sent, shortId } from '@ringi/core';
import { inline } from './message.ts';
import { dollars, runRow, showRun, spending } from './run.ts';
import { ago, columns, count, lines, moreAfter, paragraphs, type Renderers, type Style } from './style.ts';

function granted({ id, budget }: Grant, held: NonNullable<Decided['held']>, style: Style): string {
  const { cyan, dim, command } = style;
  const heldIds = held.map((task) => shortId(task.id));
  return lines(
    `Granted ${cyan(shortId(id))}: ${formatBudget(budget)}`,
    ...held.map((task) => `Still held: ${cyan(shortId(task.id))}  ${inline(task.subject, style, 70)}`),
    held.length > 0
      ? `Pay for held work with: ${command} grant attach ${shortId(id)} --tasks ${heldIds.join()}`
      : dim(`Spend it with: ${command} send --task --to <agent> --grant ${shortId(id)} -m …`),
  );
}

const decided = ({ id, grant, held = [] }: Decided, style: Style): string =>
  grant
    ? granted(grant, held, style)
    : `Decided ${style.cyan(shortId(id))}: ${String(style.input.verdict).trim().toLowerCase()}`;

function funded({ grant, tasks, asking }: Funded, { cyan, dim, input }: Style): string {
  return lines(
    `Attached ${cyan(shortId(grant))} to ${count(tasks.length, 'task')}.`,
    ...asking.map(
      (id) => `${cyan(shortId(id))} waits for an answer: ringi reply ${shortId(id)} --grant ${shortId(grant)} -m …`,
    ),
    !input.tasks &&
      tasks.length + asking.length === 0 &&
      dim('It goes to your own open tasks with no grant or a spent one; with --all, to the rest of them too.'),
  );
}

function showProposal(proposal: Proposal, style: Style): string {
  const { id, status, proposer, decider, due, budget, stamps, grant, supersededBy } = proposal;
  const { cyan, dim, yellow, red, green } = style;
  const paint = { approve: green, object: red, missing: yellow, abstain: dim, pending: dim };
  const facts = [
    budget && `budget ${formatBudget(budget)}`,
    ...Object.entries(stamps).map(([reviewer, stamp]) => `${reviewer}: ${paint[stamp](stamp)}`),
    due && status === 'open' && `due ${ago(due)}`,
    grant && `grant ${shortId(grant)}`,
    supersededBy && `superseded by ${shortId(supersededBy)}`,
  ].filter(Boolean);
  return lines(
    [
      cyan(shortId(id)),
      yellow(status),
      `${proposer} → ${decider}`,
      dim(ago(proposal.time)),
      inline(proposal.subject, style),
    ].join('  '),
    facts.length > 0 && `  ${facts.join(' · ')}`,
  );
}

function grantRow({ id, budget, used, open, revoked, spent, subject }: Grant, style: Style): string[] {
  const of = (amount: string | number, total: string | number | undefined): string =>
    total === undefined ? `${amount}` : `${amount}/${total}`;
  return [
    style.cyan(shortId(id)),
    revoked ? style.red('revoked') : spent ? style.yellow('spent') : style.green('active'),
    `${of(used.runs, budget.runs)} runs`,
    used.tokens || budget.tokens ? `${of(used.tokens, budget.tokens)} tokens` : '',
    used.usd || budget.usd ? of(dollars(used.usd), budget.usd && dollars(budget.usd)) : '',
    open > 0 ? `${of(open, budget.concurrency)} running` : '',
    inline(subject, style, 70),
  ];
}

const haltLine = (halt: Halt | null, style: Style): string | null =>
  halt &&
  `${style.red('Halted')} ${ago(halt.since)}: nothing runs until \`ringi halt --lift\`. ${halt.reason && inline(halt.reason, style)}`.trimEnd();

function runs({ runs: list, total, halt }: RunsResult, style: Style): string {
  if (style.input.id && list[0]) return showRun(list[0], style);
  return paragraphs(
    list.length === 0 ? 'No runs yet.' : columns(list.map((run) => runRow(run, style))),
    total.runs > 0 &&
      style.dim(`In this room: ${[count(total.runs, 'run'), spending(total)].filter(Boolean).join(', ')}.`),
    haltLine(halt, style),
  );
}

function rebased({ room, authority }: { room: string; authority: Authority }): string {
  const deciders = Object.entries(authority.decide).map(([id, limits]) => [id, formatBudget(limits) || 'no limit']);
  return deciders.length === 0
    ? `In ${room}, only the operator decides.`
    : lines(`In ${room}, these decide besides the operator:`, columns(deciders, '  '));
}

export const renderers: Renderers = {
  propose: ({ id }: Sent, { cyan }): string => `Proposed ${cyan(shortId(id))}`,
  stamp: ({ id }: Sent, { cyan }): string => `Stamped ${cyan(shortId(id))}`,
  decide: decided,
  'grant create': decided,
  'grant attach': funded,
  proposals: ({ proposals, next }: { proposals: Proposal[]; next?: number }, style): string =>
    lines(...proposals.map((each) => showProposal(each, style)), moreAfter(next, style)) ||
    (style.input.all ? 'No proposals yet.' : 'No proposal awaits a decision.'),
  grants: ({ grants, next, halt }: GrantsResult, style): string =>
    paragraphs(
      columns(grants.map((grant) => grantRow(grant, style))) || 'No grants yet.',
      moreAfter(next, style),
      haltLine(halt, style),
    ),
  runs,
  halt: ({ room, halted }: { room: string; halted: boolean }): string =>
    halted
      ? `Halted ${room}. Each run ends as its watcher catches up, and none starts until \`ringi halt --lift\`.`
      : `Runs may start again in ${room}.`,
  ping: ({ agent, listener, busy, milliseconds }: PingResult): string =>
    `A ${listener} is listening for ${agent}${busy ? ', and is in the middle of a run' : ''} (${milliseconds} ms).`,
  'room rebase-contract': rebased,
};
