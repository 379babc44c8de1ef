import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Context } from '@ringi/app';
import { debate } from './debate.ts';
import { fixAndReview } from './fix-and-review.ts';
import { type DemoLine, Stage } from './stage.ts';

export interface Demo {
  lines: DemoLine[];
  /** The scratch home, if it is kept. */
  home: string | null;
}

export async function demo({ terminal, caller }: Context, { keep }: { keep?: boolean }): Promise<Demo> {
  const stage = new Stage(mkdtempSync(join(tmpdir(), 'ringi-demo-')), terminal.env);
  const lines: DemoLine[] = [];
  try {
    for (const scene of [fixAndReview, debate]) {
      for (const line of scene(stage)) {
        lines.push(line);
        caller.interim?.({ ...line });
      }
    }
    return { lines, home: keep ? join(stage.folder, 'home') : null };
  } finally {
    if (!keep) rmSync(stage.folder, { recursive: true, force: true });
  }
}
