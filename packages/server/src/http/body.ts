import type { IncomingMessage } from 'node:http';
import { badRequest, HttpError } from './errors.ts';
import { JsonGauge } from './json-gauge.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

const tooLarge = (maxBytes: number): HttpError =>
  new HttpError(
    413,
    'too-large',
    `The request is over the limit of ${maxBytes / 1024 / 1024} MiB.`,
    "Send less at once. The server's operator can raise it with --max-body.",
  );

/** Refuses a body past `maxBytes` without keeping it. */
export function readBody(incoming: IncomingMessage, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    if (Number(incoming.headers['content-length']) > maxBytes) return reject(tooLarge(maxBytes));
    const chunks: Buffer[] = [];
    let size = 0;
    const keep = (chunk: Buffer): void => {
      size += chunk.length;
      if (size <= maxBytes) return void chunks.push(chunk);
      incoming.off('data', keep);
      chunks.length = 0;
      reject(tooLarge(maxBytes));
    };
    const cutShort = (): void => reject(badRequest('The body ended early.', 'Send it again.'));
    if (incoming.destroyed) return cutShort();
    incoming
      .on('data', keep)
      .on('end', () => resolve(Buffer.concat(chunks)))
      .on('error', cutShort);
  });
}

/** Whatever its Content-Type says, since `curl -d` calls everything a form. An empty body is an empty object. */
export function parseJsonBody(bytes: Buffer): unknown {
  const excess = new JsonGauge().add(bytes);
  if (excess)
    throw new HttpError(413, 'too-large', `The request is over the limit of ${excess}.`, 'Attach it as a file.');
  try {
    const text = utf8.decode(bytes);
    return text.trim() === '' ? {} : JSON.parse(text);
  } catch (cause) {
    const why = cause instanceof SyntaxError ? cause.message : 'it is not UTF-8';
    throw badRequest(`The body is not JSON: ${why}`, 'Send one JSON object, such as {"subject": "Hello"}.');
  }
}
