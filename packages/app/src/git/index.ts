export { applyToWorkingTree } from './apply.ts';
export { diffWorkingTree } from './diff.ts';
export { PATCH_FILE, patchIn, resultsOf } from './results.ts';
export { headOf, topOf } from './run.ts';
export { addWorktree, diffWorktree, removeWorktree, type Worktree } from './worktree.ts';
