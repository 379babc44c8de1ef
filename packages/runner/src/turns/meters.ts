import { oneLine, parseAmounts } from '@ringi/core/internals';
import type { StreamName } from './process.ts';
import { addUsage, type Usage } from './spend.ts';

/** The most text kept of a turn. */
const TEXT_CHARS = 1024 * 1024;

/** What a command's output has said so far. */
export interface Reading {
  /** The agent's final answer. */
  text: string;
  usage: Usage;
  /** The usage is the command's last word on the whole turn. */
  complete: boolean;
  /** A failure that the host reported, whatever its exit code. */
  error?: string;
  /** Why a usage report could not be read. */
  unreadable?: string;
  /** What the host did not let the model do. It still reports success. */
  denied?: string;
}

export type Meter = (reading: Reading, line: string, stream: StreamName) => void;

/** Hosts change their output often: every field is optional and of unknown type until `count` or `words` checks it. */
type Event = { readonly [field: string]: Event | undefined };

/** JSON can spell infinity, and a sum or price of that is NaN, which no settlement takes. */
function count(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 0 ? Math.min(value, Number.MAX_SAFE_INTEGER) : undefined;
}

function words(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

function append(reading: Reading, text: string): void {
  if (reading.text.length < TEXT_CHARS) reading.text += text.slice(0, TEXT_CHARS - reading.text.length);
}

function jsonLines(onEvent: (reading: Reading, type: string, event: Event) => void): Meter {
  return (reading, line, stream) => {
    if (stream !== 'stdout' || !line.trimStart().startsWith('{')) return;
    let event: Event;
    try {
      event = JSON.parse(line);
    } catch {
      return;
    }
    onEvent(reading, words(event.type), event);
  };
}

/** For hosts whose input count includes the cached part. */
function withCachedInside(input: unknown, cachedInput: unknown, output: unknown): Usage {
  const all = count(input);
  const cached = all === undefined ? undefined : Math.min(all, count(cachedInput) ?? 0);
  return { input: all === undefined ? undefined : all - (cached ?? 0), cached, output: count(output) };
}

function withCacheApart(input: unknown, output: unknown, cacheRead: unknown, cacheWrite: unknown): Usage {
  return addUsage(
    { input: count(input), output: count(output), cached: count(cacheRead) },
    { input: count(cacheWrite) },
  );
}

export const claudeMeter: Meter = jsonLines((reading, type, event) => {
  if (type !== 'result') return;
  // `usage` leaves out subagents, and `modelUsage` does not.
  const byModel = Object.values(event.modelUsage ?? {}).map((model) =>
    withCacheApart(
      model?.inputTokens,
      model?.outputTokens,
      model?.cacheReadInputTokens,
      model?.cacheCreationInputTokens,
    ),
  );
  const main = event.usage;
  const tokens = byModel.length
    ? byModel.reduce(addUsage)
    : withCacheApart(
        main?.input_tokens,
        main?.output_tokens,
        main?.cache_read_input_tokens,
        main?.cache_creation_input_tokens,
      );
  reading.usage = { ...tokens, usd: count(event.total_cost_usd) };
  reading.text = words(event.result);
  // A crash reports zeros for what it did spend.
  reading.complete = !event.is_error || Boolean(reading.usage.usd);
  const errors = Object.values(event.errors ?? {})
    .map(words)
    .join('; ');
  reading.error = event.is_error ? errors || reading.text || words(event.subtype) || 'failed' : undefined;
  const denied = Object.values(event.permission_denials ?? {}).map((denial) =>
    oneLine(`${words(denial?.tool_name)} ${words(denial?.tool_input?.command)}`.trim(), 80),
  );
  if (denied.length > 0) reading.denied = `Not permitted: ${[...new Set(denied)].slice(0, 5).join('; ')}`;
});

export const codexMeter: Meter = jsonLines((reading, type, event) => {
  if (type === 'item.completed' && words(event.item?.type) === 'agent_message') reading.text = words(event.item?.text);
  if (type === 'turn.completed') {
    // A running total, so the last one stands.
    const { usage } = event;
    reading.usage = withCachedInside(usage?.input_tokens, usage?.cached_input_tokens, usage?.output_tokens);
    reading.complete = true;
    reading.error = undefined;
  }
  if (type === 'turn.failed' || type === 'error') {
    reading.complete = false;
    reading.error = words(event.error?.message) || words(event.message) || 'failed';
  }
});

export const cursorMeter: Meter = jsonLines((reading, type, event) => {
  if (type !== 'result') return;
  const { usage } = event;
  reading.usage = withCacheApart(
    usage?.inputTokens,
    usage?.outputTokens,
    usage?.cacheReadTokens,
    usage?.cacheWriteTokens,
  );
  reading.text = words(event.result);
  reading.complete = true;
  if (event.is_error) reading.error = reading.text || 'failed';
});

export const geminiMeter: Meter = jsonLines((reading, type, event) => {
  // What the model says before it uses a tool is not its answer.
  if (type === 'tool_use') reading.text = '';
  if (type === 'message' && words(event.role) === 'assistant') append(reading, words(event.content));
  if (type !== 'result') return;
  const { stats } = event;
  // Thinking is billed as output, but appears only in the total.
  const beyondInput = (count(stats?.total_tokens) ?? 0) - (count(stats?.input_tokens) ?? 0);
  const output = beyondInput > (count(stats?.output_tokens) ?? 0) ? beyondInput : stats?.output_tokens;
  reading.usage = withCachedInside(stats?.input_tokens, stats?.cached, output);
  reading.complete = words(event.status) !== 'error';
  if (!reading.complete) reading.error = words(event.error?.message) || 'failed';
});

export const opencodeMeter: Meter = jsonLines((reading, type, { part, error }) => {
  if (type === 'text') reading.text = words(part?.text);
  if (type === 'step_start') reading.complete = false;
  if (type === 'error') reading.error = words(error?.data?.message) || words(error?.message) || 'failed';
  if (type !== 'step_finish') return;
  const tokens = part?.tokens;
  const step = withCacheApart(tokens?.input, tokens?.output, tokens?.cache?.read, tokens?.cache?.write);
  // It says 0 for a model whose price it does not know.
  const usd = count(part?.cost) || undefined;
  reading.usage = [step, { output: count(tokens?.reasoning), usd }].reduce(addUsage, reading.usage);
  reading.complete = words(part?.reason) !== 'tool-calls';
});

/** Stdout is the text. `ringi-usage` lines on either stream add up, so that a later one cannot take spend back. */
export const plainMeter: Meter = (reading, line, stream) => {
  const report = /^\s*ringi-usage[:\s]/i.exec(line);
  if (!report) {
    if (stream === 'stdout') append(reading, `${line}\n`);
    return;
  }
  try {
    const names = ['in', 'out', 'cached', 'tokens', 'usd'] as const;
    const said = parseAmounts(line.slice(report[0].length), names, 'a usage report', 'ringi-usage in=900 out=50');
    const parts = (said.in ?? 0) + (said.out ?? 0) + (said.cached ?? 0);
    const unsplit = said.tokens === undefined ? undefined : Math.max(0, said.tokens - parts);
    const usage = { input: said.in, output: said.out, cached: said.cached, unsplit, usd: said.usd };
    reading.usage = addUsage(reading.usage, usage);
  } catch (error) {
    reading.unreadable = (error as Error).message;
  }
  reading.complete = !reading.unreadable;
};
