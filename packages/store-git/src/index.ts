export { createGitRepository } from './create.ts';
export type { GitStoreOptions } from './store.ts';
export { gitStore } from './store.ts';
