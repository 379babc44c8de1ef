import { isRingiError, type RingiError, StoreError } from '@ringi/core';

interface Failure extends Error {
  code?: string;
  $metadata?: { httpStatusCode?: number };
  $response?: { headers?: Record<string, string> };
}

/** The request never left this machine, or never got past the TLS handshake. */
const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EPERM|EACCES|ERR_INVALID_URL)$|CERT|SIGNATURE/;
const BAD_CREDENTIALS = /^(ExpiredToken|InvalidToken|InvalidTokenId|TokenRefreshRequired)$/;
const WORTH_REPEATING = /^(RequestTimeTooSkewed|RequestTimeout|IncompleteBody)$/;
const CREDENTIALS_HINT = 'Check AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.';

export class Silence extends Error {
  override readonly name = 'Silence';
}

export function statusOf(error: unknown): number | undefined {
  return (error as Failure).$metadata?.httpStatusCode;
}

/** The region that the server says the bucket is in. */
export function regionOf(error: unknown): string | undefined {
  return (error as Failure).$response?.headers?.['x-amz-bucket-region']?.match(/^[a-z0-9-]+$/)?.[0];
}

function neverSent({ name, code = '' }: Failure): boolean {
  return NEVER_SENT.test(code) || name.endsWith('ProviderError');
}

/** Whether a write that failed like this may have been carried out all the same. */
export function leavesDoubt(error: unknown): boolean {
  const status = statusOf(error);
  if (status === undefined) return !neverSent(error as Failure);
  return status < 300 || (status >= 500 && status !== 501);
}

export function isThrottled(error: unknown): boolean {
  return statusOf(error) === 429 || (error as Failure).name === 'SlowDown';
}

/** A dropped connection, a busy server, or a clock that the SDK has now corrected. Silence has cost enough time. */
export function isTransient(error: unknown): boolean {
  if (error instanceof Silence || isRingiError(error)) return false;
  const status = statusOf(error);
  return leavesDoubt(error) || status === 409 || status === 429 || WORTH_REPEATING.test((error as Failure).name);
}

export function explain(error: unknown, url: string): RingiError {
  if (isRingiError(error)) return error;
  const { name, code, message } = error as Failure;
  const status = statusOf(error);
  const fail = (fault: StoreError['fault'], text: string, hint: string) =>
    new StoreError(fault, text, { hint, cause: error });

  if (name.endsWith('ProviderError')) {
    return fail('denied', `Found no usable AWS credentials for ${url}: ${message}`, CREDENTIALS_HINT);
  }
  if (status === 401 || status === 403 || BAD_CREDENTIALS.test(name)) {
    const needs = 'They need s3:GetObject, s3:PutObject and s3:ListBucket.';
    return fail('denied', `Access to ${url} was denied (${name}).`, `${CREDENTIALS_HINT} ${needs}`);
  }
  if (status === 404) {
    const hint = 'Check its name and AWS_ENDPOINT_URL. ringi does not create buckets.';
    return fail('missing', `The bucket of ${url} does not exist.`, hint);
  }
  if (status === 507) return fail('denied', `${url} is out of space.`, 'Free some space there, then try again.');
  if (status !== undefined && !isTransient(error)) {
    const hint = 'Check AWS_ENDPOINT_URL, AWS_REGION and the settings of the bucket.';
    return fail('denied', `${url} refused the request (${status} ${name}).`, hint);
  }
  const reason = status !== undefined && status >= 300 ? `${status} ${name}` : (code ?? message);
  return fail('unreachable', `Cannot reach ${url} (${reason}).`, 'Check the network and AWS_ENDPOINT_URL.');
}
