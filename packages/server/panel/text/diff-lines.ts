// Agents write diffs by hand, often with no header or with wrong counts, so this labels lines and never refuses one.

export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'hunk' | 'note';
  text: string;
  before?: number;
  after?: number;
  /** The line that this one replaces, or is replaced by. */
  partner?: string;
}

export interface DiffFile {
  name: string;
  lines: DiffLine[];
  added: number;
  removed: number;
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const pathIn = (header: string): string => (header.slice(4).split('\t')[0] ?? '').replace(/^[ab]\//, '');

/** Where as many lines are added as were removed, each is taken for an edit of the other. */
function pairEdits(lines: DiffLine[]): void {
  for (let start = 0, end = 0; start < lines.length; start = Math.max(end, start + 1)) {
    let middle = start;
    while (lines[middle]?.kind === 'removed') middle++;
    for (end = middle; lines[end]?.kind === 'added'; ) end++;
    if (end - middle !== middle - start) continue;
    for (let offset = 0; offset < middle - start; offset++) {
      const [removed, added] = [lines[start + offset], lines[middle + offset]] as [DiffLine, DiffLine];
      [removed.partner, added.partner] = [added.text, removed.text];
    }
  }
}

export function readDiff(text: string): DiffFile[] {
  const rows = text.replace(/\n$/, '').split('\n');
  const files: DiffFile[] = [];
  const startFile = (name: string): DiffFile => {
    files.push({ name, lines: [], added: 0, removed: 0 });
    return files.at(-1) as DiffFile;
  };
  let file = startFile('');
  /** The next line's numbers, and how many lines the hunk says are left. Inside those, nothing is a header. */
  let hunk: { before: number; after: number; left: number } | undefined;
  /** A mail's preamble and git's headers have lines that start with a dash too. */
  let inHeader = /^From [0-9a-f]{40,64} /.test(text);
  let namedByGit = false;

  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as string;
    const inHunk = (hunk?.left ?? 0) > 0;
    const next = rows[index + 1] ?? '';
    if (row.startsWith('diff --git ')) {
      file = startFile(row.slice(row.lastIndexOf(' b/') + 1).replace(/^b\//, ''));
      [hunk, inHeader, namedByGit] = [undefined, true, true];
    } else if (row.startsWith('--- ') && next.startsWith('+++ ') && !inHunk) {
      if (!namedByGit) file = startFile(pathIn(pathIn(next) === '/dev/null' ? row : next));
      [hunk, inHeader, namedByGit] = [undefined, false, false];
      index++;
    } else if (row.startsWith('@@')) {
      const [, before, removed = '1', after, added = '1'] = HUNK.exec(row) ?? [];
      hunk = before
        ? { before: Number(before), after: Number(after), left: Number(removed) + Number(added) }
        : undefined;
      [inHeader, namedByGit] = [false, false];
      file.lines.push({ kind: 'hunk', text: row });
    } else if (hunk && !inHunk && (row === '-- ' || /^From [0-9a-f]{40,64} /.test(row))) {
      file = startFile('');
      [hunk, inHeader] = [undefined, true];
      file.lines.push({ kind: 'note', text: row });
    } else if (inHeader || row.startsWith('\\')) {
      if (!(namedByGit && row.startsWith('index '))) file.lines.push({ kind: 'note', text: row });
    } else {
      const kind = row.startsWith('+') ? 'added' : row.startsWith('-') ? 'removed' : 'same';
      const line: DiffLine = { kind, text: /^[-+ ]/.test(row) ? row.slice(1) : row };
      if (hunk && kind !== 'added') [line.before, hunk.left] = [hunk.before++, hunk.left - 1];
      if (hunk && kind !== 'removed') [line.after, hunk.left] = [hunk.after++, hunk.left - 1];
      if (kind !== 'same') file[kind]++;
      file.lines.push(line);
    }
  }
  for (const { lines } of files) pairEdits(lines);
  return files.filter(({ name, lines }) => name || lines.length > 0);
}
