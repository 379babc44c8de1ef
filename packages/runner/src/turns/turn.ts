import { HOST_CHAT_VARIABLES } from '@ringi/app/paths';
import { type Agent, commandOf } from './agent.ts';
import type { Guard } from './guard.ts';
import { plainMeter, type Reading } from './meters.ts';
import { type LaunchContext, PRESETS } from './presets.ts';
import { type ProcessResult, runProcess, type StreamName, TAIL_CHARS } from './process.ts';
import { withoutSecrets } from './secrets.ts';
import { type Spend, spendOf } from './spend.ts';

/** These name the chat or run that started us. A turn that inherited them would be taken for it. */
const CALLER_VARIABLES = new Set([
  ...HOST_CHAT_VARIABLES,
  ...['RINGI_SESSION', 'RINGI_MSGS', 'RINGI_GRANT', 'RINGI_RUN'],
  ...['CLAUDECODE', 'CLAUDE_CODE_CHILD_SESSION', 'CLAUDE_CODE_MESSAGING_SOCKET'],
  ...['CLAUDE_PID', 'CLAUDE_PROJECT_DIR'],
  ...['CURSOR_AGENT', 'CURSOR_SANDBOX', 'CURSOR_PROJECT_DIR', 'CURSOR_VERSION'],
  ...['GEMINI_CLI', 'GEMINI_SESSION_ID', 'GEMINI_PROJECT_DIR', 'GEMINI_CWD'],
  ...['OPENCODE', 'OPENCODE_PID', 'AGENT'],
]);

export interface TurnOptions extends LaunchContext {
  prompt: string;
  /** The time limit. */
  seconds: number;
  cwd?: string;
  /** The environment to inherit; `process.env` by default. */
  env?: NodeJS.ProcessEnv;
  /** Variables for this turn, such as `RINGI_RUN`. `RINGI_HOME` comes from `home`. */
  variables?: Readonly<Record<string, string>>;
  stop?: AbortSignal;
  guard?: Guard;
  /** Each raw line of output, as it appears. */
  onLine?(line: string, stream: StreamName): void;
}

export interface TurnResult extends ProcessResult {
  /** The agent's final answer, trimmed: a host's last message, or a plain command's stdout. */
  text: string;
  spend: Spend;
}

/** Runs one metered turn. A command that fails, hangs or cannot start is an outcome, not an exception. */
export async function runTurn(agent: Agent, options: TurnOptions): Promise<TurnResult> {
  if (options.stop?.aborted) {
    return { outcome: 'stopped', exitCode: null, seconds: 0, tail: '', text: '', spend: { tokens: 0, microUsd: 0 } };
  }
  const preset = agent.host === 'exec' ? undefined : PRESETS[agent.host];
  const meter = preset?.meter ?? plainMeter;
  const reading: Reading = { text: '', usage: {}, complete: false };
  const inherited = Object.entries(options.env ?? process.env).filter(([name]) => !CALLER_VARIABLES.has(name));
  let diagnostics = '';

  const result = await runProcess(commandOf(agent, options), {
    seconds: options.seconds,
    input: options.prompt,
    cwd: options.cwd,
    env: { ...Object.fromEntries(inherited), ...(options.home && { RINGI_HOME: options.home }), ...options.variables },
    stop: options.stop,
    guard: options.guard,
    interrupt: preset?.interrupt,
    onLine(line, stream) {
      meter(reading, line, stream);
      if (preset && stream === 'stderr')
        diagnostics = withoutSecrets(`${diagnostics}${line}\n`, options.env).slice(-TAIL_CHARS);
      options.onLine?.(line, stream);
    },
  });

  const text = reading.text.trim();
  // A preset's stdout is a stream of JSON events, which says little to a person.
  const readable = preset ? [...new Set([diagnostics.trim(), text, reading.error])].filter(Boolean).join('\n') : '';
  const tail = [readable || result.tail.trimEnd(), reading.unreadable, reading.denied].filter(Boolean).join('\n');
  // A plain command that was cut short may have spent more since its last report.
  const complete = reading.complete && (preset !== undefined || result.outcome === 'ok' || result.outcome === 'failed');
  return {
    ...result,
    outcome: result.outcome === 'ok' && reading.error ? 'failed' : result.outcome,
    text,
    tail: withoutSecrets(tail, options.env).slice(-TAIL_CHARS),
    spend: { ...spendOf(reading.usage, agent.price), ...(!complete && { partial: true }) },
  };
}
