import type { TasksResult } from '@ringi/app';
import { oneLine, type Profile, shortId, type Task } from '@ringi/core';
import { inline } from './message.ts';
import { columns, lines, paragraphs, type Renderers, type Style } from './style.ts';

export function listTasks(tasks: readonly Task[], style: Style, indent = ''): string {
  const { cyan, dim, yellow } = style;
  const rows = tasks.map(({ id, state, final, requester, assignees, takenBy, subject }) => [
    cyan(shortId(id)),
    (final ? dim : yellow)(state),
    `${requester} → ${oneLine(assignees.join(', '), 30) || 'nobody'}`,
    takenBy.length > 0 ? dim(`taken by ${takenBy.join(', ')}`) : '',
    inline(subject || '(private)', style),
  ]);
  return columns(rows, indent);
}

function tasks({ tasks: listed, rest }: TasksResult, style: Style): string {
  if (listed.length === 0) return style.input.all ? 'No tasks yet.' : 'No open tasks.';
  return lines(listTasks(listed, style), rest > 0 && style.dim(`${rest} more: add -n 0 for all.`));
}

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
  take: ({ task }: { task: Task }, style): string => listTasks([task], style),
  profile,
};
