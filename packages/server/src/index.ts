export type { ServedFiles } from './files.ts';
export { DEFAULT_LIMITS, type Limits } from './http/limits.ts';
export { type Server, type ServerOptions, startServer } from './server.ts';
