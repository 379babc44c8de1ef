import { RingiError } from '../errors.ts';
import { tidy } from '../ids.ts';
import { isObject } from './shape.ts';

/** Reads JSON that a person wrote, where capitals and stray spaces in names mean nothing. */
export class TypedJson {
  readonly #what: string;
  readonly #hint: string;

  constructor(what: string, hint: string) {
    this.#what = what;
    this.#hint = hint;
  }

  fail(problem: string, hint: string = this.#hint): never {
    throw new RingiError(`bad-${this.#what}`, `The ${this.#what} is not valid: ${problem}.`, { hint });
  }

  /** An object's members under tidied names. With `known`, any other name is an error. */
  members(value: unknown, where: string, known?: readonly string[]): Map<string, unknown> {
    if (!isObject(value)) this.fail(`${where} must be a JSON object`);
    const members = new Map<string, unknown>();
    for (const [typed, member] of Object.entries(value)) {
      const name = tidy(typed);
      if (members.has(name)) this.fail(`${where} has ${quote(name)} twice`);
      if (known && !known.includes(name))
        this.fail(`${where} has an unknown field ${quote(name)}`, `Known fields: ${known.join(', ')}.`);
      members.set(name, member);
    }
    return members;
  }

  word(value: unknown, where: string): string {
    return typeof value === 'string' ? tidy(value) : this.fail(`${where} must be a string`);
  }

  words(value: unknown, where: string): string[] {
    if (!Array.isArray(value) || value.length > 100) this.fail(`${where} must be a list of up to 100 strings`);
    return [...new Set(value.map((item) => this.word(item, `each of ${where}`)))];
  }
}

export const quote = (typed: string): string => JSON.stringify(typed.slice(0, 80));
