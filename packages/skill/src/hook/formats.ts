/** As a chat starts, with a prompt, after a tool, at the end of a turn, before a compaction, or as the chat closes. */
export type Moment = 'start' | 'prompt' | 'step' | 'end' | 'compact' | 'close';

export type HookHost = 'claude' | 'codex' | 'cursor' | 'gemini';

// Claude Code and Codex run SessionStart again after a compaction. The other two only warn of one.
const CLAUDE_EVENTS = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PostToolUse: 'step',
  Stop: 'end',
  SessionEnd: 'close',
} as const;

export const HOOK_EVENTS: Record<HookHost, Record<string, Moment>> = {
  claude: CLAUDE_EVENTS,
  codex: CLAUDE_EVENTS,
  cursor: { sessionStart: 'start', postToolUse: 'step', stop: 'end', preCompact: 'compact', sessionEnd: 'close' },
  gemini: {
    SessionStart: 'start',
    BeforeAgent: 'prompt',
    AfterTool: 'step',
    AfterAgent: 'end',
    PreCompress: 'compact',
    SessionEnd: 'close',
  },
};

export interface HookEvent {
  /** Cursor has formats of its own, also when it runs Claude Code's hooks. The other hosts share theirs. */
  cursor: boolean;
  name: string;
  moment: Moment;
  /** The host's id for the chat. */
  chat: string;
  /** The turn was cut short by the user or by an error. */
  interrupted: boolean;
  /** The operator typed this turn's prompt, as opposed to a hook. Cursor says so only at the turn's end. */
  byOperator: boolean;
  /** Gemini CLI warns of a compaction before every request, whether or not one follows. */
  doubtful: boolean;
  /** Cursor's id for the turn, which is the same for each hook that it runs on one event. */
  generation: unknown;
  tool: { name: unknown; input: unknown; output: unknown };
}

/** Starts every notice, so that one which comes back as a prompt is not taken for the operator's. */
export const MARK = '[ringi]';

const MOMENTS = new Map(Object.values(HOOK_EVENTS).flatMap((events) => Object.entries(events)));

/** Reads a hook's stdin. Gives nothing for an event that is not ours, and inside a subagent, whose mail this is not. */
export function readHookEvent(stdin: string): HookEvent | undefined {
  // Cursor on Windows starts with a byte order mark, which `trim` drops.
  const input = JSON.parse(stdin.trim());
  const moment = MOMENTS.get(input?.hook_event_name);
  const chat = input?.conversation_id ?? input?.session_id;
  if (!moment || !chat || typeof chat !== 'string' || input.agent_id) return undefined;
  return {
    cursor: 'cursor_version' in input || 'conversation_id' in input,
    name: input.hook_event_name,
    moment,
    chat,
    interrupted: input.status === 'aborted' || input.status === 'error',
    byOperator: moment === 'prompt' ? !String(input.prompt).includes(MARK) : input.loop_count === 0,
    doubtful: input.hook_event_name === 'PreCompress' && input.trigger !== 'manual',
    generation: input.generation_id,
    tool: { name: input.tool_name, input: input.tool_input, output: input.tool_response ?? input.tool_output },
  };
}

/** The host's way to add `text` to the chat; at the end of a turn, to go on with `text` as the next prompt. */
export function hookOutput({ cursor, name, moment }: HookEvent, text: string): object {
  if (moment === 'end') return cursor ? { followup_message: text } : { decision: 'block', reason: text };
  return cursor
    ? { additional_context: text }
    : { hookSpecificOutput: { hookEventName: name, additionalContext: text } };
}

/** How long a chat stays wakeable after its last turn. */
export const WAKE_SECONDS = 24 * 60 * 60;
