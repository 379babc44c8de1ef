import { isId } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { quote, TypedJson } from './typed-json.ts';

/** What a piece of work is in a room, and who may move it. */
export interface Profile {
  schema: 'ringi-profile/1';
  name: string;
  description?: string;
  opens: string;
  states: string[];
  initial: string;
  terminal: string[];
  waiting?: string;
  done: string[];
  rules: Record<string, string[]>;
}

const FIELDS = ['schema', 'name', 'description', 'opens', 'states', 'initial', 'terminal', 'waiting', 'done', 'rules'];
const ACTIONS = ['assign', 'roles', 'grant', 'state:*'];
const RESERVED_KINDS = ['message', 'proposal', 'stamp', 'decision'];

const isPrincipal = (word: string): boolean =>
  ['requester', 'assignee', 'member'].includes(word) || isId(/^(?:role|agent):(.*)$/.exec(word)?.[1]);

const withoutSpaces = (word: string): string => word.replace(/: +/, ':');

export function parseProfile(value: unknown): Profile {
  const json: TypedJson = new TypedJson(
    'profile',
    'See docs/format-languages.md, or `ringi profile --json` for an example.',
  );
  const fields = json.members(value, 'the profile', FIELDS);
  const word = (name: string): string => json.word(fields.get(name), `"${name}"`);
  const words = (name: string): string[] => json.words(fields.get(name), `"${name}"`);
  const id = (typed: string, where: string): string =>
    isId(typed) ? typed : json.fail(`${quote(typed)} in "${where}" is not an id`);

  if (word('schema') !== 'ringi-profile/1') json.fail('"schema" must be "ringi-profile/1"');
  const states = words('states').map((state) => id(state, 'states'));
  const state = (typed: string, where: string): string =>
    states.includes(typed)
      ? typed
      : json.fail(`"${where}" names the unknown state ${quote(typed)}`, `States: ${states.join(', ')}.`);
  const terminal = words('terminal').map((each) => state(each, 'terminal'));
  if (terminal.length === 0) json.fail('"terminal" needs at least one state');
  const liveState = (name: string): string =>
    terminal.includes(word(name)) ? json.fail(`"${name}" cannot be a terminal state`) : state(word(name), name);
  const done = fields.has('done') ? words('done') : terminal.slice(0, 1);
  if (done.length === 0 || !done.every((each) => terminal.includes(each)))
    json.fail('"done" must list terminal states');
  const opens = id(word('opens'), 'opens');
  if (RESERVED_KINDS.includes(opens)) json.fail(`"opens" cannot be "${opens}", which is a kind of its own`);
  const description = fields.get('description');
  if (description !== undefined && (typeof description !== 'string' || description.length > 2000)) {
    json.fail('"description" must be text of up to 2,000 characters');
  }

  const rules: Profile['rules'] = {};
  for (const [typed, allowed] of json.members(fields.get('rules'), '"rules"')) {
    const action = withoutSpaces(typed);
    if (!ACTIONS.includes(action)) {
      if (!action.startsWith('state:'))
        json.fail(`${quote(action)} is not a rule`, `Rules: ${ACTIONS.join(', ')}, state:<state>.`);
      state(action.slice('state:'.length), 'rules');
    }
    if (Object.hasOwn(rules, action)) json.fail(`"rules" has "${action}" twice`);
    const principals = json.words(allowed, `the rule "${action}"`).map(withoutSpaces);
    const wrong = principals.find((principal) => !isPrincipal(principal));
    if (wrong !== undefined) {
      json.fail(
        `the rule "${action}" names ${quote(wrong)}`,
        'A rule names requester, assignee, member, role:<label> or agent:<id>.',
      );
    }
    rules[action] = principals;
  }

  const name = id(word('name'), 'name');
  const waiting = fields.has('waiting') ? liveState('waiting') : undefined;
  return {
    schema: 'ringi-profile/1',
    name,
    description,
    opens,
    states,
    initial: liveState('initial'),
    terminal,
    waiting,
    done,
    rules,
  };
}

export const DEFAULT_PROFILE: Profile = {
  schema: 'ringi-profile/1',
  name: 'a2a-1',
  description: "The built-in default: work moves through A2A's task states.",
  opens: 'task',
  states: ['submitted', 'working', 'input-required', 'completed', 'failed', 'canceled', 'rejected'],
  initial: 'submitted',
  terminal: ['completed', 'failed', 'canceled', 'rejected'],
  waiting: 'input-required',
  done: ['completed'],
  rules: {
    assign: ['requester', 'role:lead'],
    roles: ['requester', 'role:lead'],
    grant: ['requester', 'role:lead'],
    'state:canceled': ['requester'],
    'state:*': ['assignee'],
  },
};

export const profileOf = (rows: ReadRows): Profile => rows.get<Profile>('profile') ?? DEFAULT_PROFILE;
export const putProfile = (rows: Rows, profile: Profile): void => rows.put('profile', profile);
