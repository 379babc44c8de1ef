import { LIMITS } from '../limits.ts';
import { refuse } from './rule.ts';
import { fitsBytes, isBase64, isCount, isHash, list, object, optional, type Shape, text } from './shape.ts';
import { quote } from './typed-json.ts';

export interface FileRef {
  path: string;
  size: number;
  sha256: string;
  /** Present when the stored bytes are encrypted: their digest, and the key that opens them. */
  sealed?: { digest: string; key: string };
}

export const isFileList: Shape<FileRef[]> = list(
  object({
    path: text(1024),
    size: isCount,
    sha256: isHash,
    sealed: optional(object({ digest: isHash, key: isBase64 })),
  }),
  LIMITS.attachments,
);

/** The attachments that `apply` takes as a task's result. */
export const isPatchPath = (path: string): boolean => /\.(?:patch|diff)$/.test(path);

export const storedDigest = (file: FileRef): string => file.sealed?.digest ?? file.sha256;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that a path must not hold
const UNSAFE_CHARACTER = /[\x00-\x1f\x7f-\x9f\\:\u200c-\u200f\u202a-\u202e\u2066-\u206f\ufeff]/;
/** Also the spellings that Windows resolves to `.`, `..` or `.git`. */
const UNSAFE_SEGMENT = /^(?:[. ]*|(?:\.git|git~1)[. ]*)$/i;

const isSafePath = (path: string): boolean =>
  fitsBytes(path, 1024) &&
  !UNSAFE_CHARACTER.test(path) &&
  path.split('/').every((segment) => fitsBytes(segment, 255) && !UNSAFE_SEGMENT.test(segment));

export function checkFiles(files: readonly Pick<FileRef, 'path' | 'size'>[]): void {
  if (files.length > LIMITS.attachments) {
    refuse('too-many-files', `A message takes up to ${LIMITS.attachments} attachments.`, 'Attach an archive of them.');
  }
  const paths = new Set<string>();
  for (const { path, size } of files) {
    if (!isSafePath(path)) {
      refuse(
        'unsafe-path',
        `${quote(path)} is not a safe attachment path.`,
        'Use a relative path without "..", ".git", ":" or "\\".',
      );
    }
    if (size > LIMITS.attachmentBytes) {
      refuse(
        'file-too-large',
        `${quote(path)} is over the limit of 64 MiB for an attachment.`,
        'Split it, or send where to find it.',
      );
    }
    if (paths.has(path))
      refuse('repeated-path', `Two attachments are named ${quote(path)}.`, 'Rename one: --attach <src>:<dest>.');
    paths.add(path);
  }
  for (const path of paths) {
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
      const folder = path.slice(0, end);
      if (paths.has(folder))
        refuse('repeated-path', `${quote(folder)} is both a file and a folder.`, 'Rename one: --attach <src>:<dest>.');
    }
  }
}
