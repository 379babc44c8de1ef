import { RingiError } from '@ringi/core';

export interface Address {
  bucket: string;
  /** Empty, or ends with a slash. */
  prefix: string;
}

const FORM = /^s3:\/\/([a-z0-9][a-z0-9._-]{1,253}[a-z0-9])(\/[^?#\p{Cc}]*)?$/iu;
/** A key has at most 1,024 bytes, and ours need the rest. */
const PREFIX_BYTES = 512;

export function parseAddress(url: string): Address {
  const [, bucket, path = ''] = FORM.exec(url.trim()) ?? [];
  // The URL is not repeated in these errors: it may hold a secret.
  if (!bucket) {
    throw badUrl(
      'An S3 address is s3://bucket/prefix, with no credentials, host or query.',
      'Give credentials and the endpoint as for any AWS tool: AWS_PROFILE, AWS_ACCESS_KEY_ID, AWS_ENDPOINT_URL.',
    );
  }
  const parts = path.split('/').filter(Boolean);
  if (parts.some((part) => part === '.' || part === '..')) {
    throw badUrl('An S3 prefix cannot have "." or ".." as a part.', 'Write the prefix in full.');
  }
  const prefix = parts.map((part) => `${part}/`).join('');
  if (Buffer.byteLength(prefix) > PREFIX_BYTES) {
    throw badUrl(`An S3 prefix has at most ${PREFIX_BYTES} bytes.`, 'Choose a shorter prefix.');
  }
  return { bucket: bucket.toLowerCase(), prefix };
}

function badUrl(message: string, hint: string): RingiError {
  return new RingiError('bad-url', message, { kind: 'usage', hint });
}
