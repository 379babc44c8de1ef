import { errorJson } from '@ringi/app';
import { type FailureKind, isRingiError, isStoreError, RingiError } from '@ringi/core';
import { alarmBehind, alarmError, withoutPlace } from '@ringi/core/internals';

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

const SEE_OUTPUT = 'Its operator can see why in its output.';

/** The words of a store's or a disk's failure name paths, addresses and accounts. */
function isMachineFault(error: RingiError): boolean {
  const { code: cause } = (error.cause ?? {}) as { code?: unknown };
  return error.code === 'damaged-file' || /^(E[A-Z]+|SQLITE_\w+|store-\w+)$/.test(String(cause));
}

function publicWords(error: RingiError): { message: string; hint: string } {
  if (isStoreError(error, 'unknown'))
    return { message: "The server's store did not say whether it took the write.", hint: 'Look before you repeat it.' };
  if (isStoreError(error) || isMachineFault(error))
    return { message: 'The server cannot use its store or its disk.', hint: SEE_OUTPUT };
  const alarm = alarmBehind(error);
  return alarm?.store ? alarmError(withoutPlace(alarm)) : error;
}

/** What a caller may learn of a failure: of the server's own, only the code. The rest is reported to its operator. */
export function asRingiError(error: unknown, report: (error: unknown) => void): RingiError {
  if (!isRingiError(error)) {
    report(error);
    return new HttpError(500, 'internal', 'The server failed.', SEE_OUTPUT);
  }
  const { message, hint } = publicWords(error);
  if (message === error.message) return error;
  report(error);
  const { code, kind, details } = error;
  return new RingiError(code, message, { hint, kind, details: kind === 'alarm' ? details : undefined });
}

export function errorResponse(error: RingiError): Response {
  const status = error instanceof HttpError ? error.status : (STATUS_BY_CODE[error.code] ?? STATUS_BY_KIND[error.kind]);
  return jsonResponse(errorJson(error), status, HEADERS_BY_STATUS[status]);
}
