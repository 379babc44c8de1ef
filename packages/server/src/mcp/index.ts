export { type StdioOptions, serveMcp } from './stdio.ts';
