export type { FailureKind, StoreFault } from './errors.ts';
export { isRingiError, isStoreError, RingiError, StoreError } from './errors.ts';
export { LIMITS } from './limits.ts';
export type { NewAttachment, NewEntry, ReadOptions, Signal, Store } from './store.ts';
