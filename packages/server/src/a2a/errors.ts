import { A2AError, RequestMalformedError, UnsupportedOperationError } from '@a2a-js/sdk/errors';
import { asRingiError, HttpError } from '../http/errors.ts';

/** The SDK calls any error but its own internal, which invites a retry, and hands its text to the caller. */
export function asA2aError(thrown: unknown, report: (error: unknown) => void): Error {
  if (thrown instanceof A2AError) return thrown;
  const error = asRingiError(thrown, report);
  const { kind, code } = error;
  const options = { message: `${error.message} ${error.hint}`, metadata: { code } };
  if (error instanceof HttpError || !['refused', 'usage'].includes(kind)) return new Error(options.message);
  return code === 'task-final' ? new UnsupportedOperationError(options) : new RequestMalformedError(options);
}
