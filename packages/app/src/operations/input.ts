import { RingiError } from '@ringi/core';
import type { Field, Operation } from './operation.ts';

const isString = (value: unknown): boolean => typeof value === 'string';
const isStringList = (value: unknown): boolean => Array.isArray(value) && value.every(isString);

const TYPES: Record<Field['type'], [wanted: string, test: (value: unknown) => boolean]> = {
  string: ['text', isString],
  text: ['text', isString],
  body: ['text', isString],
  integer: ['a whole number, 0 or more', (value) => Number.isSafeInteger(value) && (value as number) >= 0],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  list: ['a list of strings', isStringList],
  repeated: ['a list of strings', isStringList],
  json: ['JSON', () => true],
};

export const usageError = (message: string, hint: string): RingiError =>
  new RingiError('usage', message, { kind: 'usage', hint });

/** Holds any caller's input to the operation's fields. `null` counts as left out, but for a JSON field. */
export function checkInput(
  { name, input: fields }: Operation,
  given: Record<string, unknown>,
  local: boolean,
): Record<string, unknown> {
  const hint = `See \`ringi help ${name}\`.`;
  const input: Record<string, unknown> = {};
  for (const [key, sent] of Object.entries(given)) {
    const field = Object.hasOwn(fields, key) ? fields[key] : undefined;
    // What the command line takes as `--max 30`, a JSON caller writes as a number.
    const value = field?.type === 'string' && typeof sent === 'number' ? String(sent) : sent;
    if (value === undefined || (value === null && field?.type !== 'json')) continue;
    if (!field) {
      const offered = Object.keys(fields).filter((each) => local || fields[each]?.only !== 'local');
      throw usageError(
        `${name} takes no ${JSON.stringify(key.slice(0, 64))}.`,
        `It takes: ${offered.join(', ') || 'nothing'}.`,
      );
    }
    if (field.only === 'local' && !local) throw usageError(`"${key}" works only on the command line.`, hint);
    const [wanted, test] = TYPES[field.type];
    if (!test(value)) throw usageError(`"${key}" must be ${wanted}.`, hint);
    input[key] = field.choices ? String(value).trim().toLowerCase() : value;
    if (field.choices && !field.choices.includes(input[key] as string))
      throw usageError(`"${key}" must be one of: ${field.choices.join(', ')}.`, hint);
  }
  for (const key in fields) {
    if (fields[key]?.required && input[key] === undefined)
      throw usageError(`${name} needs "${key}": ${fields[key].summary}`, hint);
  }
  return input;
}

/** The JSON Schema of what a server's client may send. */
export function inputSchema({ input }: Operation): {
  type: 'object';
  properties: Record<string, object>;
  required: string[];
} {
  const offered = Object.entries(input).filter(([, field]) => field.only !== 'local');
  const schemaOf = ({ type, choices }: Field): object => {
    if (type === 'list' || type === 'repeated') return { type: 'array', items: { type: 'string' } };
    if (type === 'integer') return { type, minimum: 0 };
    return type === 'json' ? {} : { type: type === 'boolean' ? type : 'string', ...(choices && { enum: choices }) };
  };
  return {
    type: 'object',
    properties: Object.fromEntries(
      offered.map(([key, field]) => [key, { ...schemaOf(field), description: field.summary }]),
    ),
    required: offered.filter(([, field]) => field.required).map(([key]) => key),
  };
}
