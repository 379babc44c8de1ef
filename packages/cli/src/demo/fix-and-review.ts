import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DemoLine, heading, type Stage } from './stage.ts';

const BADGE = "export const badge = (unread) => (unread > 9 ? '99+' : String(unread));\n";
const TEST = `import { badge } from './badge.mjs';
for (const [unread, wanted] of [[3, '3'], [42, '42'], [100, '99+']]) {
  if (badge(unread) !== wanted) {
    console.log(\`FAIL: badge(\${unread}) is \${badge(unread)}, not \${wanted}\`);
    process.exit(1);
  }
}
console.log('3 checks pass');
`;

const firstId = (printed: string): string => /\b[0-9a-f]{8}\b/.exec(printed)?.[0] ?? '';

export function* fixAndReview(stage: Stage): Iterable<DemoLine> {
  for (const who of ['operator', 'codex', 'claude']) {
    mkdirSync(join(stage.folder, who), { recursive: true });
    writeFileSync(join(stage.folder, who, 'badge.mjs'), BADGE);
    writeFileSync(join(stage.folder, who, 'test.mjs'), TEST);
  }

  yield heading('The operator opens a room. Two agents join: scripts here, chats in real life.');
  yield* stage.ringi('operator', ['room', 'create', 'fix-badge']);
  yield* stage.ringi('codex', ['join', 'local', 'fix-badge', '--as', 'codex', '--scope', 'implement; no commits']);
  yield* stage.ringi('claude', ['join', 'local', 'fix-badge', '--as', 'claude', '--scope', 'review only']);

  yield heading('A test fails, and the operator hands it to codex.');
  yield* stage.node('operator', ['test.mjs'], { exitCode: 1 });
  yield* stage.ringi('operator', [
    'send',
    '--task',
    '--assign',
    'codex',
    '-m',
    'Fix the badge',
    '-m',
    'test.mjs fails. Have claude review the fix.',
  ]);

  yield heading('codex reads its mail, fixes the file, and asks for a review.');
  const task = firstId(yield* stage.ringi('codex', ['agent', 'inbox']));
  const file = join(stage.folder, 'codex', 'badge.mjs');
  writeFileSync(file, readFileSync(file, 'utf8').replace('> 9 ', '> 99 '));
  yield* stage.node('codex', ['test.mjs']);
  yield* stage.ringi('codex', [
    'agent',
    'reply',
    task,
    '--to',
    'claude',
    '--state',
    'working',
    '-m',
    'The cap was 9, not 99. Please review.',
    '--attach',
    'badge.mjs',
  ]);

  yield heading("claude tests the fix in its own folder. It can approve, but it cannot finish another's task.");
  const request = firstId(yield* stage.ringi('claude', ['agent', 'inbox']));
  yield* stage.ringi('claude', ['agent', 'get', request, '-o', '.', '--force']);
  yield* stage.node('claude', ['test.mjs']);
  yield* stage.ringi('claude', ['agent', 'reply', request, '--state', 'completed', '-m', 'Done'], { exitCode: 1 });
  yield* stage.ringi('claude', ['agent', 'reply', request, '-m', 'Reviewed: the test passes here too.']);

  yield heading('codex finishes, and the operator checks the record.');
  yield* stage.ringi('codex', ['agent', 'inbox']);
  yield* stage.ringi('codex', [
    'agent',
    'reply',
    task,
    '--state',
    'completed',
    '-m',
    'Fixed and reviewed',
    '--attach',
    'badge.mjs',
  ]);
  for (const args of [['where'], ['signals'], ['verify'], ['room', 'archive', 'fix-badge']])
    yield* stage.ringi('operator', args);
}
