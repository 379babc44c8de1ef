export { type Agent, parseAgent } from './turns/agent.ts';
export { meteredTurn } from './turns/reserved.ts';
export type { TurnResult } from './turns/turn.ts';
export type { WatchLine, WatchPreview, WatchSummary } from './watch/handler.ts';
export type { Job, RunSource, WatchEvent } from './watch/job.ts';
export { type MailOptions, MailSource } from './watch/mail.ts';
export { Watcher, type WatchOptions } from './watch/watcher.ts';
