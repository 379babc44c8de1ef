import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Context, shellWord } from '@ringi/app';
import { debate } from './debate.ts';
import { fixAndReview } from './fix-and-review.ts';
import { type DemoLine, heading, Stage } from './stage.ts';

export async function* demo({ terminal }: Context, { keep }: { keep?: boolean }): AsyncIterable<DemoLine> {
  const stage = new Stage(mkdtempSync(join(tmpdir(), 'ringi-demo-')), terminal.env);
  try {
    yield* fixAndReview(stage);
    yield* debate(stage);
    yield heading(
      keep
        ? `Look around: RINGI_HOME=${shellWord(join(stage.folder, 'home'))} ringi log`
        : 'That was a scratch home, now removed. Start your own: ringi room create <name>',
    );
  } finally {
    if (!keep) rmSync(stage.folder, { recursive: true, force: true });
  }
}
