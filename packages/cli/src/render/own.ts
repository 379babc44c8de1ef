import { shellWord } from '@ringi/app';
import type { Demo } from '../demo/demo.ts';
import type { DemoLine } from '../demo/stage.ts';
import type { Renderers, Style } from './style.ts';

const plain = ({ text }: { text: string }): string => text;

function demoLine({ kind, who, text }: DemoLine, { bold, cyan, dim }: Style): string {
  if (kind === 'heading') return `\n${bold(text)}`;
  return kind === 'command' ? `\n${cyan(`${who} $`)} ${text}` : dim(text.replace(/^/gm, '    '));
}

const demoEnd = ({ home }: Demo): DemoLine => ({
  kind: 'heading',
  text: home
    ? `Look around: RINGI_HOME=${shellWord(home)} ringi log`
    : 'That was a scratch home, now removed. Start your own: ringi room create <name>',
});

export const renderers: Renderers = {
  help: plain,
  version: ({ version }: { version: string }): string => version,
  completion: plain,
  // Its lines were shown as they came.
  demo: (shown: DemoLine | Demo, style): string => demoLine('lines' in shown ? demoEnd(shown) : shown, style),
};
