/** A step of a pattern's automaton. Without `admits` it reads no character. */
interface Edge {
  to: number;
  admits?: CharSet;
  /** A slash that the pattern spells out, as opposed to one that `**` stands for. */
  spelledSlash?: boolean;
}

interface CharSet {
  ranges: [number, number][];
  negated: boolean;
}

interface Automaton {
  edges: Edge[][];
  end: number;
  /** The last name has no extension, so it may be a folder. */
  mayBeFolder: boolean;
}

const SLASH = 0x2f;
const only = (code: number): CharSet => ({ ranges: [[code, code]], negated: false });
const codeOf = (char: string): number => char.codePointAt(0) ?? 0;
const IN_NAME: CharSet = { ranges: [[SLASH, SLASH]], negated: true };
const ANYTHING: CharSet = { ranges: [], negated: true };

function isGlob(pattern: string): boolean {
  return /[*?[{]/.test(pattern);
}

/**
 * Whether one file could fall under both patterns. Each is a path or a glob (`*`, `?`, `**`, `[a-z]`, `{a,b}`)
 * relative to one root; a trailing slash marks a folder. Where their starts do not settle it, `spend`
 * is told the most that the answer can cost.
 */
export function overlaps(first: string, second: string, spend?: (work: number) => void): boolean {
  const a = foldCase(first);
  const b = foldCase(second);
  if (contains(a, b) || contains(b, a)) return true;
  if (!isGlob(a) && !isGlob(b)) return false;
  const [fixedA, fixedB] = [fixedStart(a), fixedStart(b)];
  if (!fixedA.startsWith(fixedB) && !fixedB.startsWith(fixedA)) return false;
  spend?.(a.length * b.length);
  return intersect(compile(a), compile(b));
}

/** Two spellings are one file on macOS and Windows. ASCII only, as a rule may not ask the runtime's Unicode tables. */
function foldCase(pattern: string): string {
  return pattern.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

function contains(folder: string, path: string): boolean {
  return `${path}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

function fixedStart(pattern: string): string {
  return pattern.slice(0, pattern.search(/[*?[{]|$/));
}

function compile(pattern: string): Automaton {
  const chars = [...(pattern.endsWith('/') ? `${pattern}**` : pattern)];
  const edges: Edge[][] = [[]];
  const state = (): number => edges.push([]) - 1;
  const link = (from: number, edge: Edge): number => {
    edges[from]?.push(edge);
    return edge.to;
  };
  const spell = (from: number, char: string): number =>
    link(from, { to: state(), admits: only(codeOf(char)), spelledSlash: char === '/' });
  const repeat = (from: number, admits: CharSet): number => {
    const loop = link(from, { to: state() });
    return link(loop, { to: loop, admits });
  };
  const choices = choiceBraces(chars);
  const open: { start: number; end: number }[] = [];
  let at = 0;
  for (let i = 0; i < chars.length; i++) {
    const char = chars[i] as string;
    const group = open.at(-1);
    const classEnd = char === '[' ? chars.indexOf(']', i + 2) : -1;
    if (char === '*' && chars[i + 1] === '*') {
      while (chars[i + 1] === '*') i++;
      const loop = repeat(at, ANYTHING);
      if (chars[i + 1] === '/') {
        i++;
        at = link(at, { to: link(loop, { to: state(), admits: only(SLASH) }) });
      } else at = loop;
    } else if (char === '*') at = repeat(at, IN_NAME);
    else if (char === '?') at = link(at, { to: state(), admits: IN_NAME });
    else if (classEnd > 0) {
      // Web frameworks name files `[id].tsx`, so brackets stand for themselves as well as for a class.
      const spelled = chars.slice(i, classEnd + 1).reduce(spell, at);
      at = link(at, { to: link(spelled, { to: state() }), admits: classOf(chars.slice(i + 1, classEnd)) });
      i = classEnd;
    } else if (char === '{' && choices.has(i)) open.push({ start: at, end: state() });
    else if (group && (char === ',' || (char === '}' && choices.has(i)))) {
      link(at, { to: group.end });
      at = char === ',' ? group.start : group.end;
      if (char === '}') open.pop();
    } else at = spell(at, char);
  }
  return { edges, end: at, mayBeFolder: !pattern.slice(pattern.lastIndexOf('/') + 1).includes('.') };
}

/** The positions of braces that pair up around a comma. As in a shell, any other brace is an ordinary character. */
function choiceBraces(chars: string[]): Set<number> {
  const found = new Set<number>();
  const open: { at: number; comma: boolean }[] = [];
  chars.forEach((char, at) => {
    const group = open.at(-1);
    if (char === '{') open.push({ at, comma: false });
    else if (char === ',' && group) group.comma = true;
    else if (char === '}' && open.pop()?.comma && group) found.add(group.at).add(at);
  });
  return found;
}

function classOf(inside: string[]): CharSet {
  const negated = inside[0] === '!' || inside[0] === '^';
  const ranges: [number, number][] = negated ? [[SLASH, SLASH]] : [];
  for (let i = negated ? 1 : 0; i < inside.length; i++) {
    const low = codeOf(inside[i] as string);
    if (inside[i + 1] === '-' && i + 2 < inside.length) i += 2;
    ranges.push([low, codeOf(inside[i] as string)]);
  }
  return { ranges, negated };
}

function shareCharacter(a: CharSet, b: CharSet): boolean {
  if (a.negated && b.negated) return true;
  const [listed, other] = a.negated ? [b, a] : [a, b];
  const has = (set: CharSet, code: number): boolean =>
    set.ranges.some(([low, high]) => low <= code && code <= high) !== set.negated;
  // The lowest shared character starts a listed range, or starts or follows one of the other's.
  const candidates = [...listed.ranges.map(([low]) => low), ...other.ranges.flatMap(([low, high]) => [low, high + 1])];
  return candidates.some((code) => has(listed, code) && has(other, code));
}

/** Runs both automata side by side, visiting each pair of states once. */
function intersect(a: Automaton, b: Automaton): boolean {
  const seen = new Uint8Array(a.edges.length * b.edges.length);
  const pending: [number, number][] = [[0, 0]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [i, j] = pair;
    if (seen[i * b.edges.length + j]) continue;
    seen[i * b.edges.length + j] = 1;
    const [fromA, fromB] = [a.edges[i] ?? [], b.edges[j] ?? []];
    if (i === a.end && (j === b.end || (a.mayBeFolder && fromB.some((edge) => edge.spelledSlash)))) return true;
    if (j === b.end && b.mayBeFolder && fromA.some((edge) => edge.spelledSlash)) return true;
    for (const edge of fromB) if (!edge.admits) pending.push([i, edge.to]);
    for (const { to, admits } of fromA) {
      if (!admits) pending.push([to, j]);
      else
        for (const edge of fromB) if (edge.admits && shareCharacter(admits, edge.admits)) pending.push([to, edge.to]);
    }
  }
  return false;
}
