import { shortId, type Task } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { inline, someIds } from './message.ts';
import { ago, columns, count, type Style } from './style.ts';

/** What a task's state does not say. */
function standingOf({ final, ready, claim, blockedBy, failures, successor, patch, takenBy }: Task): string {
  const facts = final
    ? [successor && `retried as ${shortId(successor)}`, patch && 'patch']
    : [
        blockedBy.length > 0 && `blocked by ${someIds(blockedBy)}`,
        ready && 'ready',
        claim?.lapsed && `${claim.agent}'s claim lapsed`,
        claim && !claim.lapsed && (claim.until ? `claim lapses ${ago(claim.until).replace('just ', '')}` : 'claimed'),
        failures > 0 && count(failures, 'failed attempt'),
        takenBy.length > 0 && `taken by ${takenBy.join(', ')}`,
      ];
  return facts.filter(Boolean).join(', ');
}

export function listTasks(tasks: readonly Task[], style: Style, indent = ''): string {
  const { cyan, dim, green, yellow } = style;
  const rows = tasks.map((task) => [
    cyan(shortId(task.id)),
    (task.final ? dim : yellow)(task.state),
    `${task.requester} → ${oneLine(task.assignees.join(', '), 30) || (task.claimable ? 'anyone' : 'nobody')}`,
    (task.ready ? green : dim)(standingOf(task)),
    inline(task.subject || '(private)', style),
  ]);
  return columns(rows, indent);
}
