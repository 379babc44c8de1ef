const KiB = 1024;
const MiB = 1024 * KiB;

/** Writers refuse past these, and so do readers: they are part of the format. */
export const LIMITS = {
  idLength: 64,
  textBytes: 64 * KiB,
  entryBytes: 4 * MiB,
  entryRecords: 1000,
  jsonDepth: 64,
  attachments: 1000,
  attachmentBytes: 64 * MiB,
  /** An encrypted attachment is stored with a 16-byte authenticator. */
  blobBytes: 64 * MiB + 16,
  boardKeyLength: 200,
  boardValueBytes: 64 * KiB,
  members: 1000,
} as const;
