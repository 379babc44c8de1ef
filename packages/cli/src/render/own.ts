import type { DemoLine } from '../demo/stage.ts';
import type { Renderers, Style } from './style.ts';

const plain = ({ text }: { text: string }): string => text;

function demo({ kind, who, text }: DemoLine, { bold, cyan, dim }: Style): string {
  if (kind === 'heading') return `\n${bold(text)}`;
  return kind === 'command' ? `\n${cyan(`${who} $`)} ${text}` : dim(text.replace(/^/gm, '    '));
}

export const renderers: Renderers = {
  help: plain,
  version: ({ version }: { version: string }): string => version,
  completion: plain,
  demo,
};
