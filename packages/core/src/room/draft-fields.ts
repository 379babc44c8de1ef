import { own } from '../ids.ts';
import { refuse } from '../rules/rule.ts';
import { isCount, isObject } from '../rules/shape.ts';
import type { WorkDraft } from './draft.ts';

type Kind = [wanted: string, fits: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === 'string';
const isFile = (file: unknown): boolean =>
  isObject(file) && isText(file.path) && ('bytes' in file ? file.bytes instanceof Uint8Array : 'read' in file);

const TEXT: Kind = ['text', isText];
const FLAG: Kind = ['true or false', (value) => typeof value === 'boolean'];
const NAMES: Kind = ['a list of strings', (value) => Array.isArray(value) && value.every(isText)];

const KINDS: Record<keyof WorkDraft, Kind> = {
  subject: TEXT,
  body: TEXT,
  to: NAMES,
  re: TEXT,
  all: FLAG,
  task: FLAG,
  state: TEXT,
  assign: NAMES,
  roles: ['labels by member', (value) => isObject(value) && Object.values(value).every(isText)],
  grant: TEXT,
  claimable: FLAG,
  after: NAMES,
  files: [
    'a list of { path, bytes }, with a Uint8Array for bytes',
    (value) => Array.isArray(value) && value.every(isFile),
  ],
  private: FLAG,
  intent: TEXT,
  data: ['JSON', () => true],
  key: TEXT,
  hop: ['a whole number', isCount],
  retries: TEXT,
  release: TEXT,
  claim: TEXT,
};

const USAGE = { kind: 'usage' } as const;

/** JavaScript callers have no compiler to stop `privat: true`, which would send a secret in the clear. */
export function checkFields(draft: WorkDraft): void {
  if (typeof draft?.subject !== 'string')
    refuse('usage', 'A message needs a subject.', "Pass an object such as { subject: 'Hello' }.", USAGE);
  for (const name in draft) {
    const value = draft[name as keyof WorkDraft];
    if (value === undefined) continue;
    const kind = own(KINDS, name);
    if (!kind) {
      const hint = `Its fields are ${Object.keys(KINDS).join(', ')}.`;
      refuse('usage', `A message has no field ${JSON.stringify(name.slice(0, 64))}.`, hint, USAGE);
    }
    if (!kind[1](value)) refuse('usage', `"${name}" must be ${kind[0]}.`, 'Change it, or leave it out.', USAGE);
  }
}
