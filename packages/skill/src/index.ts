export type { Diagnosis } from './doctor/doctor.ts';
export type { Finding } from './doctor/finding.ts';
export type { Edit } from './install/edits.ts';
export type { Host, Machine } from './install/hosts.ts';
export type { Parts, Plan } from './install/plan.ts';
export { planInstall, planUninstall } from './install/plan.ts';
export type { SetUpResult } from './set-up.ts';
export { skillFiles } from './text.ts';
