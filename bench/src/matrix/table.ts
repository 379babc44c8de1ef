// The table of operations is no public API, so the benchmark takes it from the source.
import { OPERATIONS } from '../../../packages/cli/src/commands.ts';

export { flagName, isText } from '../../../packages/cli/src/fields.ts';
export { OPERATIONS };
export type Operation = (typeof OPERATIONS)[number];
