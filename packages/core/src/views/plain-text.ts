// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to make visible
const ACTIVE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** Spells out control and bidi characters, so that text cannot steer a terminal or hide from its reader. */
export const neutralise = (text: string): string =>
  text
    .replaceAll('\r\n', '\n')
    .replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Cuts to `length` code units, never through a surrogate pair. */
export const cut = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;

export const oneLine = (text: string, length: number): string =>
  cut(
    neutralise(text.slice(0, length * 4))
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );

/** A whole text as a message: its first line is the subject. */
export function splitSubject(text: string): [subject: string, body: string] {
  const [, subject = '', body = ''] = /^\s*([^\r\n]*)(?:[ \t]*[\r\n])*(.*)$/s.exec(text) ?? [];
  return [subject.trimEnd(), body];
}
