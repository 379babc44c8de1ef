import { hash } from 'node:crypto';
import { LIMITS } from '@ringi/core';
import { type LineFields, lineError, parseLine } from './line.ts';

export interface BacklogLine {
  /** As an editor counts, from 1. */
  line: number;
  key: string;
  fields: LineFields;
}

/** Where a line lies in the file. Only this is kept, and the line is parsed again when it is wanted. */
interface Place {
  line: number;
  start: number;
  end: number;
  key: string;
  opensWork: boolean;
  namesOthers: boolean;
  /** All that it names is work on earlier lines, so in the file's order it needs no second look. */
  looksBack: boolean;
}

interface Bytes {
  length: number;
  subarray(start: number, end: number): Buffer;
}

const [LF, CR] = [0x0a, 0x0d];

/** Where a line ends, and where the next starts. JSON holds neither LF nor CR inside a string. */
function endOfLine(bytes: Bytes, start: number, line: number): [end: number, next: number] {
  for (let span = 1024; span <= LIMITS.entryBytes; span *= 4) {
    const window = bytes.subarray(start, start + span + 1);
    const end = Math.min(...[LF, CR].map((byte) => window.indexOf(byte)).filter((index) => index >= 0));
    if (end < span) return [start + end, start + end + (window[end] === CR && window[end + 1] === LF ? 2 : 1)];
    if (start + span >= bytes.length) return [bytes.length, bytes.length];
  }
  throw lineError(line, 'it is longer than 4 MiB.', 'Attach long text instead.');
}

/** A checked file of messages, one JSON object a line, whose lines may name each other's keys. */
export class Backlog {
  /** What the lines give as `diff`, so that each patch is made once, ahead of them. */
  readonly diffBases: Set<string | true> = new Set();
  readonly #bytes: Bytes;
  readonly #defaults: LineFields;
  readonly #decoder = new TextDecoder('utf-8', { fatal: true });
  readonly #byKey = new Map<string, Place>();
  readonly #order: Place[];

  /**
   * Throws for the first line that is wrong in itself or in what it says of another line. `defaults` fill in the
   * lines that are not replies.
   */
  constructor(bytes: Bytes, defaults: LineFields = {}) {
    this.#defaults = defaults;
    this.#bytes = bytes;
    const occurrences = new Map<string, number>();
    for (let start = 0, line = 1; start < bytes.length; line++) {
      const [end, next] = endOfLine(bytes, start, line);
      const source = this.#text({ line, start, end });
      if (source) this.#add({ line, start, end }, parseLine(source, line), occurrences);
      start = next;
    }
    this.#order = this.#sorted();
  }

  get size(): number {
    return this.#order.length;
  }

  has(key: string): boolean {
    return this.#byKey.has(key);
  }

  /** In the file's order. */
  keys(): Iterable<string> {
    return this.#byKey.keys();
  }

  /** In the file's order, except that a line comes after the lines it names. */
  *lines(): Generator<BacklogLine> {
    for (const place of this.#order) yield { line: place.line, key: place.key, fields: this.#fields(place) };
  }

  #text({ line, start, end }: Pick<Place, 'line' | 'start' | 'end'>): string {
    try {
      return this.#decoder.decode(this.#bytes.subarray(start, end)).trim();
    } catch {
      throw lineError(line, 'it is not UTF-8 text.', 'Save the file as UTF-8.');
    }
  }

  #fields(place: Place): LineFields {
    return this.#filled(parseLine(this.#text(place), place.line));
  }

  #filled(fields: LineFields): LineFields {
    return fields.re ? fields : Object.assign({}, this.#defaults, fields);
  }

  #add(
    { line, start, end }: Pick<Place, 'line' | 'start' | 'end'>,
    fields: LineFields,
    occurrences: Map<string, number>,
  ): void {
    let key = fields.key;
    if (key === undefined) {
      const content = hash('sha256', JSON.stringify(fields), 'buffer').toString('base64url', 0, 16);
      occurrences.set(content, (occurrences.get(content) ?? 0) + 1);
      key = `line:${content}:${occurrences.get(content)}`;
    }
    const earlier = this.#byKey.get(key);
    if (earlier) {
      throw lineError(
        line,
        `line ${earlier.line} has the key ${JSON.stringify(key)} too.`,
        'Give each line its own key.',
      );
    }
    if (fields.diff) this.diffBases.add(fields.diff);
    const { task, claimable, after, re } = this.#filled(fields);
    this.#byKey.set(key, {
      line,
      start,
      end,
      key,
      opensWork: Boolean(task || claimable || after),
      namesOthers: Boolean(after || re),
      looksBack: [...(after ?? []), ...(re ? [re] : [])].every((other) => this.#byKey.get(other)?.opensWork),
    });
  }

  #named(place: Place): Place[] {
    if (!place.namesOthers) return [];
    const { after = [], re } = this.#fields(place);
    const chat = after.map((key) => this.#byKey.get(key)).find((other) => other && !other.opensWork);
    if (chat) {
      const message = `"after" names ${JSON.stringify(chat.key)}, but line ${chat.line} is not a task.`;
      throw lineError(place.line, message, `Give line ${chat.line} "task": true or "claimable": true.`);
    }
    return [...after, ...(re ? [re] : [])].flatMap((key) => this.#byKey.get(key) ?? []).reverse();
  }

  /** Depth first, on a stack of our own: a chain of dependencies can be as long as the file. */
  #sorted(): Place[] {
    const done = new Set<Place>();
    const path: Place[] = [];
    const waitsFor = new Map<Place, Place[]>();
    const enter = (place: Place): void => {
      if (done.has(place)) return;
      if (waitsFor.has(place)) throw cycleError(path.slice(path.indexOf(place)));
      path.push(place);
      waitsFor.set(place, this.#named(place));
    };
    for (const first of this.#byKey.values()) {
      if (first.looksBack) done.add(first);
      else enter(first);
      for (let place = path.at(-1); place; place = path.at(-1)) {
        const next = waitsFor.get(place)?.pop();
        if (next) enter(next);
        else {
          waitsFor.delete(place);
          done.add(path.pop() as Place);
        }
      }
    }
    return [...done];
  }
}

function cycleError(cycle: Place[]): Error {
  const [first] = cycle as [Place];
  const shown = cycle.slice(0, 8).map(({ key, line }) => `${key} (line ${line})`);
  const circle = [...shown, ...(cycle.length > shown.length ? ['…'] : []), first.key].join(' → ');
  return lineError(
    first.line,
    `these wait for each other in a cycle: ${circle}.`,
    'Take one of them out of "after" or "re".',
  );
}
