import { createHash } from 'node:crypto';
import { isRingiError, type NewAttachment, RingiError } from '@ringi/core';

const PIECE_BYTES = 64 * 1024;

/**
 * Yields an attachment, holding back its end until size and digest are confirmed. Objects are named by digest, so a
 * file that changed since it was hashed would otherwise replace the good copy that an earlier entry uses.
 */
export async function* checkedChunks(file: NewAttachment, onProgress: () => void): AsyncIterable<Uint8Array> {
  const hint = 'Nothing was stored. Send it again.';
  const hash = createHash('sha256');
  let size = 0;
  let held: Uint8Array | undefined;
  try {
    for await (const chunk of file.open()) {
      hash.update(chunk);
      size += chunk.length;
      if (size > file.size) break;
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        if (held) yield held;
        held = chunk.subarray(at, at + PIECE_BYTES);
        onProgress();
      }
    }
  } catch (cause) {
    if (isRingiError(cause)) throw cause;
    throw new RingiError('attachment-unreadable', `Cannot read an attachment: ${(cause as Error).message}`, {
      hint,
      cause,
    });
  }
  if (size !== file.size || hash.digest('hex') !== file.digest) {
    throw new RingiError('attachment-changed', 'An attachment changed while it was being sent.', { hint });
  }
  if (held) yield held;
}
