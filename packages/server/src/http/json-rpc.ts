import { parseJsonBody } from './body.ts';

export const INVALID_REQUEST = -32600;
const PARSE_ERROR = -32700;

export const rpcError = (code: number, message: string): object => ({
  jsonrpc: '2.0',
  id: null,
  error: { code, message },
});

/** The request's JSON, or the answer to one that has none. */
export function parseRpcBody(bytes: Buffer): { body?: unknown; failure?: object } {
  try {
    const body = parseJsonBody(bytes);
    // A batch would count once against the limits, whatever it held.
    return Array.isArray(body) ? { failure: rpcError(INVALID_REQUEST, 'Send one request at a time.') } : { body };
  } catch (error) {
    return { failure: rpcError(PARSE_ERROR, (error as Error).message) };
  }
}
