import type { Applied, Claimed, TasksResult } from '@ringi/app';
import { type Profile, shortId, type Task } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { brief } from './brief.ts';
import { inline, showMessage, someIds } from './message.ts';
import { columns, count, lines, paragraphs, type Renderers, type Style } from './style.ts';
import { listTasks } from './task-list.ts';

function tasks({ tasks: listed, rest }: TasksResult, style: Style): string {
  const { all, ready, after } = style.input;
  if (listed.length === 0) return ready ? 'No task is ready.' : all ? 'No tasks yet.' : 'No open tasks.';
  return lines(
    listTasks(listed, style),
    rest > 0 && style.dim(`${ready || after !== undefined ? 'There are' : rest} more: add -n 0 for all.`),
  );
}

function claim({ task, message }: Claimed, style: Style): string {
  const id = shortId(task.id);
  const builtOn =
    task.after.length > 0 &&
    `It builds on ${someIds(task.after)}. To start from their patches: ${style.command} apply ${id} --branch task-${id} && git switch task-${id}`;
  return paragraphs(lines(`Claimed ${style.cyan(id)}.`, builtOn), showMessage(message, style));
}

function apply({ applied, present, branch }: Applied, style: Style): string {
  if (applied.length + present.length === 0) return 'No finished task has a patch.';
  const patches = count(applied.length, 'patch', 'patches');
  return lines(
    `${style.input.check ? 'Would apply' : 'Applied'} ${patches} to ${branch ? `the branch ${branch}` : 'the working tree'}` +
      `${present.length > 0 ? `; ${present.length} already there` : ''}.`,
    columns(
      applied.map(({ task, author, subject }) => [style.cyan(shortId(task)), author, inline(subject, style, 30)]),
      '  ',
    ),
  );
}

const one = ({ task }: { task: Task }, style: Style): string => listTasks([task], style);

function profile(
  { name, description, opens, states, initial, terminal, waiting, done, rules }: Profile,
  { bold, dim }: Style,
): string {
  const roleOf = (state: string): string =>
    [
      state === initial && 'initial',
      state === waiting && 'waiting',
      terminal.includes(state) && 'final',
      done.includes(state) && 'done',
    ]
      .filter(Boolean)
      .join(', ');
  const allowed = (rule: string): string => rules[rule]?.join(', ') || 'nobody';
  return paragraphs(
    lines(bold(name), description && oneLine(description, 300), `--task opens work of the kind "${opens}".`),
    lines(
      'Who may move work to',
      columns(
        states.map((state) => [
          state,
          allowed(`state:${state}` in rules ? `state:${state}` : 'state:*'),
          dim(roleOf(state)),
        ]),
        '  ',
      ),
    ),
    lines(
      'Who may',
      columns(
        [
          ['assign', allowed('assign')],
          ['give roles', allowed('roles')],
          ['attach a grant', allowed('grant')],
        ],
        '  ',
      ),
    ),
  );
}

export const renderers: Renderers = {
  tasks,
  claim,
  release: one,
  retry: one,
  take: one,
  apply,
  brief,
  profile,
};
