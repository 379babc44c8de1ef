export { DEFAULT_LIMITS, type Limits } from './http/limits.ts';
