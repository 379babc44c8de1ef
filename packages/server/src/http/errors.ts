import { errorJson } from '@ringi/app';
import { type FailureKind, isRingiError, RingiError } from '@ringi/core';

/** A refusal that belongs to HTTP itself, such as a missing credential. */
export class HttpError extends RingiError {
  readonly status: number;

  constructor(status: number, code: string, message: string, hint: string) {
    super(code, message, { hint });
    this.status = status;
  }
}

export const badRequest = (message: string, hint: string): HttpError =>
  new HttpError(400, 'bad-request', message, hint);

export const noRoute = (): HttpError =>
  new HttpError(404, 'no-route', 'Nothing is served there.', 'See /v1/openapi.json.');

const STATUS_BY_KIND: Record<FailureKind, number> = {
  usage: 400,
  timeout: 408,
  conflict: 409,
  refused: 422,
  held: 423,
  alarm: 502,
  unreachable: 503,
};
const STATUS_BY_CODE: Record<string, number> = {
  'not-found': 404,
  'no-such-file': 404,
  'not-a-member': 403,
  'operator-only': 403,
};
const HEADERS_BY_STATUS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer realm="ringi"' },
  413: { connection: 'close' },
  429: { 'retry-after': '1' },
};

export const jsonResponse = (value: unknown, status = 200, headers?: Record<string, string>): Response =>
  new Response(`${JSON.stringify(value)}\n`, { status, headers: { 'content-type': 'application/json', ...headers } });

/** An error that is not ours is reported to the server's operator, and the caller learns nothing of it. */
export function asRingiError(error: unknown, report: (error: unknown) => void): RingiError {
  if (isRingiError(error)) return error;
  report(error);
  return new HttpError(500, 'internal', 'The server failed.', 'Its operator can see why in its output.');
}

export function errorResponse(error: RingiError): Response {
  const status = error instanceof HttpError ? error.status : (STATUS_BY_CODE[error.code] ?? STATUS_BY_KIND[error.kind]);
  return jsonResponse(errorJson(error), status, HEADERS_BY_STATUS[status]);
}
