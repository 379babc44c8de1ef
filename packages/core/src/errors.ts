/** What a caller can do about a failure. The CLI turns each kind into an exit code, the server into a status. */
export type FailureKind = 'refused' | 'usage' | 'timeout' | 'held' | 'conflict' | 'alarm' | 'unreachable';

export const EXIT_CODES: Readonly<Record<FailureKind, number>> = {
  refused: 1,
  usage: 2,
  timeout: 3,
  held: 4,
  conflict: 5,
  alarm: 6,
  unreachable: 7,
};

export interface ErrorOptions {
  /** The next step, as a sentence. */
  hint?: string;
  kind?: FailureKind;
  /** JSON facts for programs, such as the holder of a claim. */
  details?: Record<string, unknown>;
  cause?: unknown;
}

export class RingiError extends Error {
  override readonly name: string = 'RingiError';
  readonly code: string;
  readonly hint: string;
  readonly kind: FailureKind;
  readonly details: Record<string, unknown> | undefined;

  constructor(code: string, message: string, options: ErrorOptions = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.hint = options.hint ?? '';
    this.kind = options.kind ?? 'refused';
    this.details = options.details;
  }
}

/**
 * - `unreachable`: no answer, and nothing was written.
 * - `denied`: the store refused our credentials or this write.
 * - `missing`: the store answered that no such repository, bucket or file exists.
 * - `unknown`: an append may or may not have been stored.
 */
export type StoreFault = 'unreachable' | 'denied' | 'missing' | 'unknown';

export class StoreError extends RingiError {
  readonly fault: StoreFault;

  constructor(fault: StoreFault, message: string, options: Omit<ErrorOptions, 'kind'> = {}) {
    super(`store-${fault}`, message, { ...options, kind: fault === 'unreachable' ? 'unreachable' : 'refused' });
    this.fault = fault;
  }
}

/** Goes by name: an adapter may bring its own copy of this package, which `instanceof` would not recognise. */
export function isRingiError(error: unknown, code?: string): error is RingiError {
  return error instanceof Error && error.name === 'RingiError' && (!code || (error as RingiError).code === code);
}

export function isStoreError(error: unknown, fault?: StoreFault): error is StoreError {
  return isRingiError(error) && 'fault' in error && (!fault || error.fault === fault);
}

/** The same failure, in the words of a caller that knows more of the circumstances. */
export function reworded(
  error: RingiError,
  {
    message = error.message,
    hint = error.hint,
    details,
  }: { message?: string } & Pick<ErrorOptions, 'hint' | 'details'>,
): RingiError {
  const options = {
    hint: hint.trim(),
    details: details ? { ...error.details, ...details } : error.details,
    cause: error.cause,
  };
  return isStoreError(error)
    ? new StoreError(error.fault, message, options)
    : new RingiError(error.code, message, { ...options, kind: error.kind });
}

/** A store that admits by key, such as a relay, has none of this machine's keys among its members. */
export const isShutOut = (error: unknown): error is StoreError =>
  isStoreError(error, 'denied') &&
  ['stranger', 'not-a-member', 'room-deleted'].includes(error.details?.refusal as string);
