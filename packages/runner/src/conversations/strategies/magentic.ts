import type { PlannedTask } from '../directive.ts';
import type { Situation, Strategy } from '../strategy.ts';
import { close, fewest, speak, turnsOf } from './floor.ts';

const gist = (text: string): string => text.trim().toLowerCase().replace(/\s+/g, ' ');

/** What a plan adds to the room's tasks. A task can be planned again only after it has failed. */
function additions(situation: Situation, plan: readonly PlannedTask[]): { text: string; assignee: string }[] {
  const { roster, tasks } = situation;
  const known = new Set(tasks.filter((task) => task.state !== 'failed').map((task) => gist(task.text)));
  const waiting = tasks.filter((task) => task.state === 'pending').map((task) => task.assignee);
  const load = (name: string): number =>
    turnsOf(situation, name).length + waiting.filter((each) => each === name).length;
  return plan.flatMap(({ text, assignee: named = '' }) => {
    if (known.has(gist(text))) return [];
    const assignee = roster.includes(named) ? named : fewest(roster, load);
    known.add(gist(text));
    waiting.push(assignee);
    return [{ text, assignee }];
  });
}

export const magentic: Strategy = {
  name: 'magentic',
  summary: 'a manager plans tasks in the room, the speakers do them, and the manager plans again',
  moderated: true,
  round: (speakers) => speakers + 1,
  next(situation) {
    const { moderator = '', transcript, tasks, turnsLeft } = situation;
    const last = transcript.at(-1);
    const said = last?.role === 'manage' ? last.directive : undefined;
    if (said?.action === 'end') return close('the manager called it done');
    const added = said?.action === 'plan' ? additions(situation, said.tasks) : [];
    if (added.length > 0) return { action: 'assign', by: moderator, tasks: added };
    const pending = tasks.find((task) => task.state === 'pending');
    if (pending) return speak({ speaker: pending.assignee, role: 'work', task: pending.id });
    if (last?.role === 'manage') return close('the plan left nothing to do');
    if (last && turnsLeft < 2) return close('every task was taken up, and no turns are left for more');
    return speak({ speaker: moderator, role: 'manage' });
  },
};
