import type { Message as A2aMessage } from '@a2a-js/sdk';
import { RequestMalformedError } from '@a2a-js/sdk/errors';
import { type Draft, LIMITS, type NewFile } from '@ringi/core';
import { cut, splitSubject } from '@ringi/core/internals';
import { getExtension } from 'hono/utils/mime';

const SUBJECT_LENGTH = 200;

/** Text that does not fit a message is attached whole. */
function wordsOf(text: string, files: NewFile[]): Pick<Draft, 'subject' | 'body'> {
  const [first, rest] = splitSubject(text);
  const subject = cut(first, SUBJECT_LENGTH);
  const body = subject === first ? rest : text;
  if (Buffer.byteLength(subject + body) <= LIMITS.textBytes) return { subject, body };
  files.push({ path: 'a2a-message.txt', bytes: Buffer.from(text) });
  return { subject, body: 'The whole text is attached as a2a-message.txt.' };
}

/** An attachment has no media type but what its name says. */
const nameOf = (index: number, mediaType: string): string =>
  [`part-${index + 1}`, getExtension(mediaType)].filter(Boolean).join('.');

/** A part that gives a URL is passed on as that text: the server fetches nothing on a caller's word. */
export function draftOf({ parts }: A2aMessage): Pick<Draft, 'subject' | 'body' | 'files' | 'data'> {
  if (parts.length === 0) throw new RequestMalformedError('A message needs at least one part.');
  const texts: string[] = [];
  const files: NewFile[] = [];
  const data: unknown[] = [];
  for (const [index, { content, filename, mediaType }] of parts.entries()) {
    if (!content) throw new RequestMalformedError('Each part needs one of text, raw, url and data.');
    if (content.$case === 'data') data.push(content.value);
    else if (content.$case === 'url') texts.push(filename ? `${filename}: ${content.value}` : content.value);
    else if (content.$case === 'text' && !filename) texts.push(content.value);
    else files.push({ path: filename || nameOf(index, mediaType), bytes: Buffer.from(content.value) });
  }
  return { ...wordsOf(texts.join('\n\n'), files), files, data: data.length > 1 ? data : data[0] };
}
