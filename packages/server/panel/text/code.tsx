import type { JSX } from 'preact';
import { Diff } from './diff.tsx';

export function Code({ text, language }: { text: string; language?: string }): JSX.Element {
  if (language === 'diff' || language === 'patch') return <Diff text={text} />;
  return (
    <pre class="code" tabIndex={0}>
      {text}
    </pre>
  );
}
