import { isRingiError, RingiError } from '@ringi/core';
import { reworded } from '@ringi/core/internals';
import * as v from 'valibot';

const split = (text: string): string[] => text.split(',');
const text = v.pipe(v.union([v.string(), v.number()], 'text'), v.transform(String));
const name = v.pipe(text, v.trim());
const names = v.pipe(
  v.union([v.array(name), v.pipe(text, v.transform(split))], 'a list, or names with commas between them'),
  v.transform((items) => items.map((item) => item.trim()).filter(Boolean)),
);
const spelled = v.pipe(name, v.toLowerCase(), v.picklist(['true', 'false']));
const flag = v.pipe(
  v.union([v.boolean(), spelled], 'true or false'),
  v.transform((value) => value === true || value === 'true'),
);
const pairs = v.pipe(
  v.record(v.string(), name),
  v.transform((labels) => Object.entries(labels).map(([id, label]) => `${id}=${label}`)),
);

const FIELDS = v.partial(
  v.object({
    key: name,
    subject: text,
    body: text,
    to: names,
    task: flag,
    claimable: flag,
    after: names,
    assign: names,
    roles: v.union([names, pairs], 'labels by id, such as {"ann": "reviewer"}'),
    re: name,
    state: v.pipe(name, v.toLowerCase()),
    grant: name,
    attach: names,
    diff: v.union([v.boolean(), name], 'true, or a base commit'),
    private: flag,
    intent: name,
    data: v.unknown(),
  }),
);

/** One line of a backlog: the flags of `send`, with `subject` and `body` for its text. */
export type LineFields = v.InferOutput<typeof FIELDS>;

const KNOWN = Object.keys(FIELDS.entries);
const FORM = 'Each line is one JSON object, such as {"key": "a", "subject": "Fix the badge", "claimable": true}.';

export function lineError(line: number, message: string, hint = FORM): RingiError {
  return new RingiError('bad-backlog', `Line ${line}: ${message}`, { hint, details: { line } });
}

/** Says on which line a failure happened, and keeps its code. */
export function atLine(line: number, error: unknown, consequence: string): unknown {
  if (!isRingiError(error)) return error;
  return reworded(error, { message: `Line ${line}: ${error.message} ${consequence}`, details: { line } });
}

const isEmpty = (value: unknown): boolean => value === '' || (Array.isArray(value) && !value.length);

/** Fields come out in one order and spelling, with empty ones left out, so that equal lines are equal as JSON. */
export function parseLine(source: string, line: number): LineFields {
  let parsed: unknown;
  try {
    parsed = JSON.parse(source);
  } catch (error) {
    throw lineError(line, `it is not JSON (${(error as Error).message}).`);
  }
  if (typeof parsed !== 'object' || !parsed || Array.isArray(parsed)) throw lineError(line, 'it is not a JSON object.');

  const given: Record<string, unknown> = {};
  for (const [typed, value] of Object.entries(parsed)) {
    const field = typed.trim().toLowerCase();
    if (!KNOWN.includes(field)) {
      throw lineError(line, `there is no field ${JSON.stringify(typed)}.`, `The fields are ${KNOWN.join(', ')}.`);
    }
    if (field in given) throw lineError(line, `it gives "${field}" twice.`);
    if (value !== null) given[field] = value;
  }
  const result = v.safeParse(FIELDS, given, { abortEarly: true });
  if (!result.success)
    throw lineError(line, `"${result.issues[0].path?.[0].key}" must be ${result.issues[0].message}.`);
  const fields = result.output;
  for (const field in fields)
    if (field !== 'data' && isEmpty(fields[field as keyof LineFields])) delete fields[field as keyof LineFields];
  if (!fields.subject?.trim() && !fields.body?.trim()) throw lineError(line, 'it has no "subject" and no "body".');
  return fields;
}
