import { diffWordsWithSpace } from 'diff';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type DiffFile, type DiffLine, readDiff } from './diff-lines.ts';
import { counted } from './format.ts';

const LINES_AT_ONCE = 400;
const SIGNS: Partial<Record<DiffLine['kind'], string>> = { added: '+', removed: '−' };

/** Marks the words that differ from the line's partner, if the two are alike enough for that to help. */
function wordsOf({ kind, text, partner }: DiffLine): ComponentChildren {
  if (partner === undefined || text.length + partner.length > 1000) return text;
  const [before, after] = kind === 'added' ? [partner, text] : [text, partner];
  const parts = diffWordsWithSpace(before, after, { maxEditLength: 30 }) ?? [];
  const kept = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
  if (kept * 3 < Math.max(before.trim().length, after.trim().length)) return text;
  return parts
    .filter((part) => !(kind === 'added' ? part.removed : part.added))
    .map(({ added, removed, value }) => (added || removed ? <mark>{value}</mark> : value));
}

/** What wraps is set in further than its line, so that it is not taken for a line of its own. */
const hangOf = ({ text }: DiffLine): number => 2 + (/^ {0,16}/.exec(text)?.[0].length ?? 0);

function File({ file: { name, lines, added, removed }, shown }: { file: DiffFile; shown: number }): JSX.Element {
  const numbered = lines.some((line) => (line.before ?? line.after) !== undefined);
  return (
    <div class="diff-file">
      {name && (
        <div class="diff-name">
          <span>{name}</span>
          <span class="good-text">+{added}</span>
          <span class="bad-text">−{removed}</span>
        </div>
      )}
      {lines.slice(0, shown).map((line) => (
        <div class={`diff-line ${line.kind}`}>
          {numbered && <span class="diff-number">{line.before}</span>}
          {numbered && <span class="diff-number">{line.after}</span>}
          <span class="diff-sign">{SIGNS[line.kind]}</span>
          <span class="diff-text" style={{ '--hang': `${hangOf(line)}ch` }}>
            {wordsOf(line)}
          </span>
        </div>
      ))}
    </div>
  );
}

export function Diff({ text }: { text: string }): JSX.Element {
  const files = useMemo(() => readDiff(text), [text]);
  const [limit, setLimit] = useState(LINES_AT_ONCE);
  return useMemo(() => {
    let left = limit;
    const drawn = files.flatMap((file) => {
      const shown = left;
      left -= file.lines.length + 1;
      return shown > 0 ? <File file={file} shown={shown} /> : [];
    });
    return (
      <div class="diff">
        {drawn}
        {left < -1 && (
          <button type="button" class="diff-more" onClick={() => setLimit(limit * 3)}>
            Show more ({counted(-left - 1, 'line')} left)
          </button>
        )}
      </div>
    );
  }, [files, limit]);
}
