import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DemoLine, heading, type Stage } from './stage.ts';

const QUESTION = `Should the badge show exact counts above 99?

Acceptance criteria:
- The badge never changes width
- A screen reader hears the exact count
`;

const ending = (words: string, directive: object): string => `${words}\n${JSON.stringify(directive)}\n`;

const CONCLUSION = {
  action: 'conclude',
  dissent: [{ by: 'ada', point: 'Triage still needs the exact count on screen.' }],
  criteria: [
    { number: 1, met: true },
    { number: 2, met: true, note: 'the label carries it' },
  ],
  exhibit: {
    title: 'What each choice costs',
    blocks: [
      { type: 'chart', labels: ['7', '99+', '1400'], series: [{ name: 'Characters in the badge', values: [1, 3, 4] }] },
    ],
  },
};

/** What each Mind prints, by the number of the turn. */
const TURNS = [
  ending('Show the count: 100 and 1400 call for different days.', {
    action: 'next',
    speaker: 'bo',
    direction: 'What breaks?',
  }),
  ending('A fourth character moves the toolbar. Keep 99+, and put the count in the label.', { action: 'end' }),
  ending('Keep 99+ on screen, and give the exact count in the label.', CONCLUSION),
  ending('', { action: 'remember', memory: 'Layout limits can outrank precision.', note: 'lost on width' }),
  ending('', { action: 'remember', memory: 'A label can carry what a badge cannot.', note: 'found a middle way' }),
];

export function* debate(stage: Stage): Iterable<DemoLine> {
  const folder = join(stage.folder, 'operator');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'question.md'), QUESTION);
  for (const [index, words] of TURNS.entries()) writeFileSync(join(folder, `turn-${index + 1}.txt`), words);
  const script = ['--exec', 'cat turn-$RINGI_TURN.txt'];
  const convene = ['convene', '-F', 'question.md', '--with', 'ada,bo', '--strategy', 'open-floor', '--name', 'debate'];

  yield heading('A question is left. Two Minds will debate it: scripts here, --agent claude or codex in real life.');
  yield* stage.ringi('operator', ['mind', 'create', 'ada', '--role', 'speaks for heavy users', ...script]);
  yield* stage.ringi('operator', ['mind', 'create', 'bo', '--role', 'guards the layout', ...script]);

  yield heading('A dry run shows the ceiling. With --yes, each turn is reserved in the log before it starts.');
  yield* stage.ringi('operator', convene);
  yield* stage.ringi('operator', [...convene, '--yes']);

  yield heading('The debate leaves an exhibit, and each Mind remembers it.');
  yield* stage.ringi('operator', ['lens', 'show', 'turn-3', '--room', 'debate']);
  yield* stage.ringi('operator', ['mind', 'show', 'ada']);
}
