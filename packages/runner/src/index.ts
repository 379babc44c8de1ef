export type { Agent, AgentFlags } from './turns/agent.ts';
export { commandOf, parseAgent, requireDollarMeter, requireInstalled } from './turns/agent.ts';
export type { Access, HostName } from './turns/presets.ts';
export { HOSTS } from './turns/presets.ts';
export type { ProcessOptions, ProcessResult } from './turns/process.ts';
export { runProcess, shellCommand } from './turns/process.ts';
export type {
  AgentPlan,
  AgentRequest,
  ReservedTurnOptions,
  RunScope,
  RunVerdict,
  SpendOptions,
} from './turns/reserved.ts';
export { meteredTurn, planFor, spendRun } from './turns/reserved.ts';
export type { Price, Spend } from './turns/spend.ts';
export { parsePrice } from './turns/spend.ts';
export type { TurnOptions, TurnResult } from './turns/turn.ts';
export { runTurn } from './turns/turn.ts';
export type { WatchLine, WatchPreview, WatchSummary } from './watch/handler.ts';
export type { Job, RunSource, WatchEvent } from './watch/job.ts';
export { type MailOptions, MailSource } from './watch/mail.ts';
export { Watcher, type WatchOptions } from './watch/watcher.ts';
