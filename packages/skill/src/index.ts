export type { Edit } from './install/edits.ts';
export type { Host, Machine } from './install/hosts.ts';
export type { Parts, Plan } from './install/plan.ts';
export { planInstall, planUninstall } from './install/plan.ts';
export { skillFiles } from './text.ts';
