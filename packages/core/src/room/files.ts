import { RingiError } from '../errors.ts';
import { fetchBlob } from '../log/attachments.ts';
import type { BlobRef } from '../log/entry.ts';
import { nonce, sha256 } from '../log/hash.ts';
import type { Log } from '../log/log.ts';
import { newSecretKey, sealFile, unsealFile } from '../log/seal.ts';
import { checkFiles, type FileRef, storedDigest } from '../rules/files.ts';

/** With `read`, a file is loaded only when its turn comes, so many large ones need no more memory than one. */
export type NewFile = { path: string; bytes: Uint8Array } | { path: string; size: number; read(): Uint8Array };

/** Files copied into the replica, where they stay until `releaseFiles`. */
export interface StagedFiles {
  holder: string;
  refs: FileRef[];
}

const AUTHENTICATOR_BYTES = 16;

export const blobOf = (file: FileRef): BlobRef => ({
  digest: storedDigest(file),
  size: file.size + (file.sealed ? AUTHENTICATOR_BYTES : 0),
});

const checkSizes = (files: readonly NewFile[]): void =>
  checkFiles(files.map((file) => ({ path: file.path, size: 'bytes' in file ? file.bytes.length : file.size })));

function load(file: NewFile): { plain: Uint8Array; ref: FileRef } {
  const plain = 'bytes' in file ? file.bytes : file.read();
  return { plain, ref: { path: file.path, size: plain.length, sha256: sha256(plain) } };
}

/** For a dry run: as `stageFiles` describes them, with nothing copied. */
export function describeFiles(files: readonly NewFile[]): StagedFiles | undefined {
  checkSizes(files);
  return files.length > 0 ? { holder: '', refs: files.map((file) => load(file).ref) } : undefined;
}

export function stageFiles(
  { replica }: Log,
  files: readonly NewFile[] | undefined,
  encrypt: boolean,
): StagedFiles | undefined {
  if (!files?.length) return undefined;
  checkSizes(files);
  const holder = nonce();
  const stage = (file: NewFile): FileRef => {
    const { plain, ref } = load(file);
    const key = encrypt ? newSecretKey() : undefined;
    const stored = key ? sealFile(plain, key) : plain;
    if (key) ref.sealed = { digest: sha256(stored), key: key.toString('base64') };
    replica.blobs.hold(storedDigest(ref), holder, stored);
    return ref;
  };
  return { holder, refs: replica.transaction(() => files.map(stage)) };
}

export function releaseFiles({ replica }: Log, staged: StagedFiles | undefined): void {
  try {
    if (staged) replica.transaction(() => replica.blobs.release(staged.holder));
  } catch {
    // On a full disk the copies stay. That must not turn a message that was stored into a failure.
  }
}

/** An attachment's bytes, checked against the digest that its sender signed. */
export async function readFile(log: Log, slot: number, file: FileRef): Promise<Uint8Array> {
  const stored = log.replica.blobs.get(storedDigest(file)) ?? (await fetchBlob(log, slot, blobOf(file)));
  const plain = stored && file.sealed ? unsealFile(stored, Buffer.from(file.sealed.key, 'base64')) : stored;
  if (plain && sha256(plain) === file.sha256) return plain;
  throw new RingiError(
    'alarm',
    `ALARM: the attachment ${JSON.stringify(file.path)} is missing from the store, or is not what its sender signed.`,
    {
      kind: 'alarm',
      hint: 'Ask the sender to attach it again.',
    },
  );
}
