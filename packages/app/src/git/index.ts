export { applyToWorkingTree } from './apply.ts';
export { PATCH_FILE } from './diff.ts';
export { patchIn, resultsOf } from './results.ts';
export { headOf, topOf } from './run.ts';
export { addWorktree, diffWorktree, removeWorktree, type Worktree } from './worktree.ts';
