export type { S3Options } from './connection.ts';
export { probeS3Store } from './probe.ts';
export { openS3Store } from './s3-store.ts';
