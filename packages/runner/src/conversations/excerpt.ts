import { frameMessage, type Message } from '@ringi/core';

const EXCERPT_MESSAGES = 60;
export const EXCERPT_CHARS = 64_000;
const SUBJECT_CHARS = 200;

/** The greatest length to cut texts to so that together they fit. Short ones stay whole. */
function fairLength(lengths: readonly number[], room: number): number {
  let left = room;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return room;
}

/** Directives and file lists are left out, and a long subject is treated as the body that it is. */
function wordsOf(message: Message): Message {
  const { subject, body } = message;
  const text = subject.length > SUBJECT_CHARS ? { subject: '', body: `${subject}\n\n${body}`.trim() } : {};
  return { ...message, ...text, data: undefined, intent: undefined, files: [] };
}

/** The part of a transcript that goes into a prompt, framed. Peers cannot crowd out what the operator said. */
export function excerpt(messages: readonly Message[]): string {
  const operator = messages.filter((message) => message.trust === 'operator').slice(-EXCERPT_MESSAGES / 3);
  const peers = messages.filter((message) => message.trust === 'peer').slice(operator.length - EXCERPT_MESSAGES);
  const kept = new Set([...operator, ...peers]);
  const shown = messages.filter((message) => kept.has(message)).map(wordsOf);
  const bodyLength = fairLength(
    shown.map(({ body }) => body.length),
    EXCERPT_CHARS,
  );
  const leftOut = messages.length - shown.length;
  return [
    ...(leftOut > 0 ? [`[${leftOut} earlier messages are left out]`] : []),
    ...shown.map((message) => frameMessage(message, { bodyLength })),
  ].join('\n\n');
}
