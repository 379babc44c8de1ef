import type { Field, Fields, Operation } from '@ringi/app';

export const GLOBAL_FIELDS = {
  json: { type: 'boolean', summary: 'Print JSON' },
  session: { type: 'string', summary: "This chat's handle; else $RINGI_SESSION, else its host's chat id" },
  hub: { type: 'string', summary: 'Act in this hub, not the current one' },
  room: { type: 'string', summary: 'Act in this room, not the current one' },
  help: { type: 'boolean', short: 'h', summary: 'Explain the command' },
} as const satisfies Fields;

/** They stand in for an operation's `text` and `body` fields. */
export const TEXT_FIELDS = {
  message: { type: 'repeated', short: 'm', summary: 'Text; repeat it for more paragraphs' },
  file: { type: 'string', short: 'F', summary: 'Read text from a file, or from stdin with -' },
} as const satisfies Fields;

export const flagName = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
export const isText = ({ type }: Field): boolean => type === 'text' || type === 'body';

/** The fields that are typed as `--flags`. */
export const flagsOf = ({ input }: Operation): [string, Field][] =>
  Object.entries(input).filter(([, field]) => !field.positional && !isText(field) && field.only !== 'remote');

export const positionalsOf = ({ input }: Operation): [string, Field][] =>
  Object.entries(input).filter(([, field]) => field.positional);

export const takesText = ({ input }: Operation): boolean => Object.values(input).some(isText);
