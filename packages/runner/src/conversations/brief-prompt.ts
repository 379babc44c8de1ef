import type { Brief, Explained, RoomBrief } from '@ringi/app';
import type { Lens } from '@ringi/app/lens';
import { formatBudget, shortId } from '@ringi/core';
import { cut, oneLine, quoted } from '@ringi/core/internals';
import { FRAMING, identityOf, section } from './prompt.ts';
import type { Speaker } from './speaker.ts';

const SHOWN = 15;
const FACTS_CHARS = 32_000;

const item = ({ id, subject }: { id: string; subject: string }): string => `${shortId(id)} ${oneLine(subject, 160)}`;
const withWhy = (task: Explained): string => `${item(task)} (${task.why.from}: ${oneLine(task.why.subject, 200)})`;

function listed<T>(title: string, items: readonly T[], line: (item: T) => string, total = items.length): string[] {
  return items.length > 0 ? [`${title} (${total}):`, ...items.slice(0, SHOWN).map((each) => `- ${line(each)}`)] : [];
}

/** Subjects and figures alone: a briefing is about where things stand, and never holds a transcript. */
function factsOf(brief: RoomBrief, lenses: readonly Lens[]): string[] {
  const { room, halted, needsYou, counts, cost } = brief;
  return [
    `Room ${room}${halted ? ', which is halted' : ''}`,
    ...listed('Proposals that wait for the operator', needsYou.proposals, item),
    ...listed('Work that waits for an answer', needsYou.parked, withWhy, counts.parked),
    ...listed('Unread mail for the operator', needsYou.mail, (message) => `${item(message)} (from ${message.from})`),
    ...listed('Failed', brief.failed, withWhy, counts.failed),
    ...listed(
      'Blocked',
      brief.blocked,
      (task) => `${item(task)} (by ${task.stuckOn.map(shortId).join(', ')})`,
      counts.blocked,
    ),
    ...listed(
      'Under way',
      brief.working,
      (task) => `${item(task)} (${task.assignees.slice(0, 5).join(', ')})`,
      counts.working,
    ),
    ...listed('Ready to be claimed', brief.ready, item, counts.ready),
    `With no assignee: ${counts.unassigned}. Waiting for other work: ${counts.queued}.`,
    ...listed('Done', brief.done, item, counts.done),
    ...listed(
      'Lenses and exhibits',
      lenses,
      ({ id, title, by, time }) => `${id} ${oneLine(title, 160)} (${by}, ${time})`,
    ),
    ...listed(
      'Grants',
      brief.grants,
      (grant) => `${item(grant)} (${formatBudget(grant.budget)}; used ${JSON.stringify(grant.used)})`,
    ),
    `Cost: ${JSON.stringify(cost)}`,
  ];
}

export function briefPrompt(
  speaker: Speaker,
  { since, rooms }: Brief,
  lenses: readonly Lens[],
  before?: string,
): string {
  const facts = rooms.map((brief) =>
    factsOf(
      brief,
      lenses.filter(({ room }) => room === brief.room),
    ).join('\n'),
  );
  return [
    `You are ${speaker.name}, and you brief a person, the operator, on the work of their agents. ${FRAMING}`,
    ...identityOf(speaker),
    ...section(`Where things stand, since ${since} (data)`, quoted(cut(facts.join('\n\n'), FACTS_CHARS))),
    ...section('Your last briefing (data)', before && quoted(before)),
    ...section(
      'Your turn',
      'The operator sees these lists already. In up to 150 words of plain prose, say what matters most, what has changed, and what to do first. State nothing that the data does not.',
    ),
  ].join('\n\n');
}
