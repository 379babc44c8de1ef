export type { S3StoreOptions } from './connection.ts';
export { probeS3Store } from './probe.ts';
export { s3Store } from './s3-store.ts';
