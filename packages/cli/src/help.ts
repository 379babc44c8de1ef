import type { Context, Field, Operation } from '@ringi/app';
import { OPERATIONS, SUBJECTS } from './commands.ts';
import { flagName, flagsOf, GLOBAL_FIELDS, positionalsOf, TEXT_FIELDS, takesText } from './fields.ts';
import { findOperation, unknownCommand } from './parse.ts';
import { columns } from './render/style.ts';

const INTRO = 'ringi gives coding agents rooms: mail, work and budgets, as a signed log.';
const FIRST_STEPS = [
  ['ringi demo', 'see it work, in a scratch home'],
  ['ringi room create fix-badge', 'start a room'],
  ['ringi join local fix-badge --as codex', "in an agent's chat"],
  ['ringi send --task --assign codex -m "Fix the badge"', 'hand it work'],
];
const EXIT_CODES =
  '0 done, 1 refused or failed, 2 wrong usage, 3 a wait timed out, 4 held by a budget or guard, 5 lost a race or version conflict, 6 alarm, 7 store unreachable and nothing queued';

function placeholder(key: string, { type, required }: Field): string {
  const name = `<${flagName(key)}>${type === 'list' || type === 'repeated' ? '…' : ''}`;
  return required ? name : `[${name}]`;
}

function flagUsage(key: string, { type, short, choices, optionalValue }: Field): string {
  const value =
    choices?.join('|') ??
    (type === 'integer' ? '<n>' : type === 'json' ? '<json>' : type === 'list' ? '<a,b>' : '<value>');
  return `${short ? `-${short}, ` : ''}--${flagName(key)}${type === 'boolean' ? '' : optionalValue ? ` [${value}]` : ` ${value}`}`;
}

function synopsis(operation: Operation): string {
  const text = Object.values(operation.input).find(({ type }) => type === 'text');
  return [
    operation.name,
    ...positionalsOf(operation).map(([key, field]) => placeholder(key, field)),
    ...flagsOf(operation).flatMap(([key, field]) => (field.required ? flagUsage(key, field) : [])),
    ...(text ? [text.required ? '-m …' : '[-m …]'] : []),
  ].join(' ');
}

const flagRows = (fields: [string, Field][]): string[][] =>
  fields.map(([key, field]) => [flagUsage(key, field), field.summary]);

function argumentRows(operation: Operation): string[][] {
  const hasBody = Object.values(operation.input).some(({ type }) => type === 'body');
  const text = Object.values(operation.input).find(({ type }) => type === 'text');
  const summary = hasBody ? 'The first is the subject, further ones are paragraphs' : (text?.summary ?? '');
  const textFields = takesText(operation)
    ? Object.entries({ ...TEXT_FIELDS, message: { ...TEXT_FIELDS.message, summary } })
    : [];
  return [
    ...positionalsOf(operation).map(([key, field]) => [
      `<${flagName(key)}>${field.choices ? `: ${field.choices.join('|')}` : ''}`,
      field.summary,
    ]),
    ...flagRows([...textFields, ...flagsOf(operation)]),
  ];
}

const callOf = (operation: Operation): string =>
  `ringi ${operation.access === 'member' ? '[agent] ' : ''}${synopsis(operation)}`;

const listing = (operations: readonly Operation[]): string =>
  columns(
    operations.map(({ name, summary }) => [name.padEnd(20), summary]),
    '  ',
  );

function overview(asAgent: boolean): string {
  const sections = SUBJECTS.map(({ title, operations }) => ({
    title,
    operations: operations.filter(({ access }) => !asAgent || access === 'member' || access === 'chat'),
  }));
  return [
    asAgent
      ? 'ringi agent <command> acts as the agent that this chat has joined as.'
      : `${INTRO}\n\n${columns(FIRST_STEPS, '  ')}`,
    ...sections
      .filter(({ operations }) => operations.length > 0)
      .map(({ title, operations }) => `${title}\n${listing(operations)}`),
    `Everywhere\n${columns(flagRows(Object.entries(GLOBAL_FIELDS)), '  ')}`,
    '`ringi <command>` acts as the operator, `ringi agent <command>` as the joined agent. `ringi help <command>` has its options.',
  ].join('\n\n');
}

const detail = (operation: Operation): string =>
  [
    `Usage: ${callOf(operation)}`,
    `${operation.summary}.`,
    columns([...argumentRows(operation), ...flagRows([['json', GLOBAL_FIELDS.json]])], '  '),
  ].join('\n\n');

const escapeCell = (text: string): string => text.replace(/[|<*]/g, '\\$&');

function markdownTable(rows: string[][]): string[] {
  if (rows.length === 0) return [];
  return [
    [
      '| Argument | Meaning |',
      '|---|---|',
      ...rows.map(([name = '', summary = '']) => `| \`${name.replaceAll('|', '\\|')}\` | ${escapeCell(summary)} |`),
    ].join('\n'),
  ];
}

function markdown(): string {
  return [
    '# Commands',
    'This page is the output of `ringi help --md`. `ringi <command>` acts as the operator; where `[agent]` is shown, `ringi agent <command>` acts as the agent that the chat has joined as. Every command takes these:',
    ...markdownTable(flagRows(Object.entries(GLOBAL_FIELDS))),
    'With `--json`, a result is one JSON value on stdout (one a line when it streams), and an error is `{"error": {"code", "message", "hint"}}` on stderr. A result may also carry `stale`, `notes` and `alarms`.',
    `Exit codes: ${EXIT_CODES}.`,
    ...SUBJECTS.flatMap(({ title, operations }) => [
      `## ${title}`,
      ...operations.flatMap((operation) => [
        `### ${operation.name}`,
        `\`${callOf(operation)}\``,
        `${escapeCell(operation.summary)}.`,
        ...markdownTable(argumentRows(operation)),
      ]),
    ]),
  ].join('\n\n');
}

export function help(
  { caller }: Context,
  { command = [], md }: { command?: string[]; md?: boolean },
): { text: string } {
  if (md) return { text: markdown() };
  const words = command[0] === 'agent' ? command.slice(1) : command;
  if (words.length === 0) return { text: overview(caller.role === 'agent' || command.length > 0) };
  const group = OPERATIONS.filter(({ name }) => words.length === 1 && name.startsWith(`${words[0]} `));
  const operation =
    group.length > 0 ? OPERATIONS.find(({ name }) => name === words[0]) : findOperation(OPERATIONS, words);
  if (!operation && group.length === 0) throw unknownCommand(OPERATIONS, words);
  const groupListing = columns(
    group.map((each) => [callOf(each), each.summary]),
    '  ',
  );
  return { text: [operation && detail(operation), groupListing].filter(Boolean).join('\n\n') };
}
