import { cut } from '@ringi/core/internals';
import * as v from 'valibot';

export const MAX_CRITERIA = 20;
export const MAX_PLANNED_TASKS = 10;
/** How far from the end of a reply a directive may start. It has room for an exhibit. */
const DIRECTIVE_CHARS = 96 * 1024;

const word = v.pipe(v.string(), v.trim(), v.toLowerCase());
const name = v.pipe(
  word,
  v.transform((typed) => cut(typed.replace(/^@/, ''), 64)),
);
const text = (length: number) =>
  v.pipe(
    v.string(),
    v.trim(),
    v.transform((said) => cut(said, length)),
  );
const firstOf = <T extends v.GenericSchema>(most: number, item: T) =>
  v.pipe(
    v.array(item),
    v.transform((items) => items.slice(0, most)),
  );
/** A model that gets a side matter wrong still meant the rest. */
const lenient = <T extends v.GenericSchema>(schema: T) => v.fallback(v.optional(schema), undefined);

const PLANNED_TASK = v.object({ text: v.pipe(text(1000), v.nonEmpty()), assignee: lenient(name) });
const FINDING = v.object({ number: v.pipe(v.number(), v.integer()), met: v.boolean(), note: lenient(text(200)) });
const DISSENT = v.object({ by: name, point: text(400) });

const DIRECTIVE = v.variant('action', [
  v.object({ action: v.literal('next'), speaker: name, direction: lenient(text(1000)) }),
  v.object({ action: v.literal('end') }),
  v.object({ action: v.literal('plan'), tasks: firstOf(MAX_PLANNED_TASKS, PLANNED_TASK) }),
  v.object({
    action: v.literal('conclude'),
    dissent: lenient(firstOf(12, DISSENT)),
    criteria: lenient(firstOf(MAX_CRITERIA, FINDING)),
  }),
  v.object({ action: v.literal('remember'), memory: v.string(), note: lenient(text(200)) }),
  v.object({ action: v.literal('exhibit') }),
]);

export interface PlannedTask {
  text: string;
  assignee?: string;
}

/** What a reply asks for, as its writer put it: a name in it may be anyone's. */
export type Directive =
  | { action: 'next'; speaker: string; direction?: string }
  | { action: 'end' }
  | { action: 'plan'; tasks: PlannedTask[] }
  | {
      action: 'conclude';
      dissent?: { by: string; point: string }[];
      criteria?: { number: number; met: boolean; note?: string }[];
    }
  | { action: 'remember'; memory: string; note?: string }
  | { action: 'exhibit' };

export function toDirective(value: unknown): Directive | undefined {
  const action = v.safeParse(v.object({ action: word }), value);
  if (!action.success) return undefined;
  const result = v.safeParse(DIRECTIVE, { ...(value as object), ...action.output });
  return result.success ? result.output : undefined;
}

/** Where the object that ends the text starts. One pass backwards, so that no reply can make it slow. */
function startOfLastObject(said: string): number {
  let [depth, inString] = [0, false];
  for (let at = said.length - 1; at >= Math.max(0, said.length - DIRECTIVE_CHARS); at--) {
    if (said[at] === '"') {
      let slashes = 0;
      while (said[at - slashes - 1] === '\\') slashes++;
      if (slashes % 2 === 0) inString = !inString;
    } else if (!inString && said[at] === '}') depth++;
    else if (!inString && said[at] === '{' && --depth === 0) return at;
  }
  return -1;
}

/** The JSON object at the very end of a reply, bare or in a code fence, and the text before it. */
export function trailingObject(reply: string): { before: string; value: Record<string, unknown> } | undefined {
  const whole = reply.trimEnd();
  const fenced = whole.endsWith('```');
  const said = fenced ? whole.slice(0, -3).trimEnd() : whole;
  const start = said.endsWith('}') ? startOfLastObject(said) : -1;
  if (start < 0) return undefined;
  try {
    const before = said.slice(0, start).trimEnd();
    return {
      before: (fenced ? before.replace(/```(?:json)?$/i, '') : before).trim(),
      value: JSON.parse(said.slice(start)),
    };
  } catch {
    return undefined;
  }
}

export interface Reply {
  text: string;
  directive?: Directive;
  /** A lens that came with the directive, not yet checked. */
  exhibit?: unknown;
}

/** Anything that is not a well-formed directive stays part of the text. */
export function parseReply(reply: string): Reply {
  const found = trailingObject(reply);
  const directive = found && toDirective(found.value);
  return found && directive
    ? { text: found.before, directive, exhibit: found.value.exhibit ?? undefined }
    : { text: reply.trim() };
}
