import { shellWord } from '@ringi/app';
import { formatBudget, neutralise, type Sent } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import type {
  Conclusion,
  Conversation,
  DryRun,
  Held,
  Listed,
  MindResult,
  MindsResult,
  Participant,
  Progress,
  Standing,
  TurnSummary,
} from '@ringi/runner/conversation-operations';
import { barred, inline } from './message.ts';
import { spending } from './run.ts';
import { ago, columns, count, lines, paragraphs, type Renderers, type Style } from './style.ts';

const who = ({ name, host }: Participant): string => (name === host || host === 'exec' ? name : `${name} (${host})`);

function dryRun({ plan, obstacles }: DryRun, style: Style): string {
  const { subject, strategy, summary, speakers, moderator, turns, kept, reflect, criteria, budget } = plan;
  const { runs: _, ...limits } = budget;
  const shares = [
    `${turns - kept.synthesis - kept.reflection} to discuss`,
    kept.synthesis > 0 && '1 for the synthesis',
    kept.reflection > 0 && `${kept.reflection} for reflection`,
  ];
  const minds = reflect && [...speakers, moderator].some((each) => each?.mind);
  const unfunded = [
    kept.synthesis === 0 && strategy !== 'review' && 'a synthesis',
    minds && kept.reflection === 0 && 'reflection',
  ].filter(Boolean);
  const rows = [
    ['Question', inline(subject, style, 12)],
    ['Strategy', `${strategy}: ${summary}`],
    ['Speakers', speakers.map(who).join(', ')],
    ...(moderator ? [['Moderator', who(moderator)]] : []),
    ['Turns', `${turns} at most: ${shares.filter(Boolean).join(', ')}`],
    ['Budget', formatBudget(limits) || 'no limit but the turns'],
    ...criteria.map((text, index) => [index === 0 ? 'Criteria' : '', `${index + 1}. ${oneLine(text, 500)}`]),
  ];
  return paragraphs(
    columns(rows.map(([label = '', text = '']) => [style.dim(label), text])),
    unfunded.length > 0 &&
      style.yellow(`Too few turns to keep any for ${unfunded.join(' or ')}. Raise --turns for that.`),
    lines(...obstacles.map((obstacle) => style.red(neutralise(obstacle)))),
    'That was a dry run: nothing was started or stored. Add --yes to start.',
  );
}

function turn({ number, speaker, role, outcome, text, note }: TurnSummary, style: Style): string {
  const { bold, cyan, dim, red } = style;
  const heading = [
    cyan(`turn ${number}`),
    bold(speaker),
    role !== 'speak' && role,
    (outcome === 'ok' ? dim : red)(note),
  ];
  return lines(heading.filter(Boolean).join('  '), text && barred(text, style));
}

/** In the order in which the speakers met them. */
function exchange({ turns, interjections }: Pick<Progress, 'turns' | 'interjections'>, style: Style): string[] {
  const said = interjections.map(({ after, to, text }) => ({
    at: after + 0.5,
    text: lines(`${style.bold('operator')} → ${to.join(', ')}`, barred(text, style)),
  }));
  const all = [...turns.map((each) => ({ at: each.number, text: turn(each, style) })), ...said];
  return all.sort((a, b) => a.at - b.at).map(({ text }) => text);
}

const title = ({ room, strategy, speakers, subject }: Conversation, style: Style): string =>
  lines(
    `${style.cyan(room)}  ${strategy} with ${speakers.map(who).join(', ')}`,
    style.bold(barred(oneLine(subject, 300), style)),
  );

function progress(report: Progress, style: Style): string {
  const { room, opened, speaking } = report;
  const steering = `Steer it with \`ringi convene say ${room}\`; end it with \`ringi halt --room ${room}\`.`;
  const text = paragraphs(opened && lines(title(opened, style), style.dim(steering)), ...exchange(report, style));
  const waiting = style.terminal && speaking.length > 0 && style.dim(`… ${speaking.join(', ')}`);
  return lines(text && `${text}\n`, waiting);
}

function findings({ dissent, dissentRecorded, criteria }: Conclusion, { bold, green, red, yellow }: Style): string {
  const mark = (met: boolean | null): string =>
    met === null ? yellow('not judged') : met ? green('met') : red('not met');
  const judged = criteria.map(({ text, met, note }) => [
    mark(met),
    oneLine([text, note].filter(Boolean).join(': '), 800),
  ]);
  return lines(
    `${bold('Dissent')}${dissent.length > 0 ? '' : dissentRecorded ? ': none' : ': not recorded'}`,
    columns(
      dissent.map(({ by, point }) => [oneLine(by, 64), oneLine(point, 400)]),
      '  ',
    ),
    criteria.length > 0 && lines(bold('Criteria'), columns(judged, '  ')),
  );
}

function standing({ room, state, driven, reason, speaking }: Listed): string {
  if (state === 'open' && !driven) return `Stopped. To go on: ringi convene resume ${room}`;
  if (state === 'open')
    return `Running${speaking.length > 0 ? `, with ${speaking.join(', ')} speaking` : ''}. See: ringi convene show ${room}`;
  return `${state === 'ended' ? 'Ended' : 'Halted'}${reason ? `: ${oneLine(reason, 200)}` : ''}.`;
}

function account({ conversation, shown }: { conversation: Standing; shown?: number[] }, style: Style): string {
  const { room, transcript, interjections, conclusion, exhibits, turns, used } = conversation;
  const live = shown !== undefined;
  const rest = {
    turns: transcript.filter(({ number }) => !shown?.includes(number)),
    interjections: live ? [] : interjections,
  };
  return paragraphs(
    !live && title(conversation, style),
    ...exchange(rest, style),
    conclusion && findings(conclusion, style),
    lines(
      standing(conversation),
      conversation.underfunded &&
        style.yellow(`Too little was left for a conclusion. To get one: ringi convene resume ${room} --budget …`),
      `Used ${[`${turns.used} of ${count(turns.total, 'turn')}`, spending(used)].filter(Boolean).join(', ')}.`,
      ...exhibits.map(
        ({ id, title: name }) => `Exhibit ${JSON.stringify(oneLine(name, 60))}: ringi lens show ${id} --room ${room}`,
      ),
    ),
  );
}

const convened = (result: DryRun | Progress | Held, style: Style): string =>
  'plan' in result
    ? dryRun(result, style)
    : 'conversation' in result
      ? account(result, style)
      : progress(result, style);

function mind(
  { mind: { name, agent, role, voice, character, memory, journal }, spend }: MindResult,
  style: Style,
): string {
  const { bold, dim } = style;
  const runs = agent.host === 'exec' ? agent.command : [agent.host, ...agent.args.map(shellWord)].join(' ');
  const price = agent.price && `in=${agent.price.in},out=${agent.price.out}`;
  const facts = Object.entries({ Runs: runs, Price: price, Role: role, Voice: voice });
  const cost =
    spend && ['1 turn', spending({ tokens: spend.tokens ?? 0, usd: (spend.microUsd ?? 0) / 1e6 })].filter(Boolean);
  return paragraphs(
    lines(
      bold(name),
      columns(
        facts.flatMap(([label, text]) => (text ? [[dim(label), oneLine(text, 2000)]] : [])),
        '  ',
      ),
    ),
    character && lines('Character', barred(character, style)),
    memory && lines('Memory', barred(memory, style)),
    journal.length > 0 &&
      lines(
        'Reflections',
        columns(
          journal.slice(-10).map(({ time, room, note = '' }) => [dim(ago(time)), room, oneLine(note, 200)]),
          '  ',
        ),
      ),
    cost && `Its persona took ${cost.join(', ')}.`,
  );
}

export const renderers: Renderers = {
  convene: convened,
  'convene resume': convened,
  'convene show': account,
  'convene say': ({ room, next, queued }: Sent & { room: string; next: string | null }): string =>
    `${queued ? 'Queued for' : 'Said in'} ${room}.${next ? ` ${next} speaks next, if a turn is left.` : ''}`,
  'convene list': ({ conversations }: { conversations: Listed[] }, style): string =>
    columns(
      conversations.map(({ room, state, driven, strategy, turns, started, subject }) => [
        style.cyan(room),
        state === 'open' ? style.yellow(driven ? 'running' : 'stopped') : state,
        strategy,
        `${turns.used}/${turns.total}`,
        style.dim(ago(started)),
        inline(subject, style),
      ]),
    ) || 'No conversations. Start one: ringi convene -m <question> --with claude,codex',
  'mind create': mind,
  'mind show': mind,
  'mind list': ({ minds }: MindsResult, style): string =>
    columns(minds.map(({ name, host, role }) => [style.bold(name), host, inline(role ?? '', style, 30)])) ||
    'No Minds. Make one: ringi mind create <name> --agent <host> --role <text>',
  'mind retire': ({ name, kept }: { name: string; kept: string }): string =>
    `${name} is retired. Its files are in ${kept}.`,
};
