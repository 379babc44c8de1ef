import type { App } from '../app.ts';
import { explain } from '../explain.ts';
import { refuseWrongCaller } from './access.ts';
import { type Caller, Context, type Remarks } from './context.ts';
import { checkInput } from './input.ts';
import type { Operation } from './operation.ts';

export type Result = Record<string, unknown> & Remarks;

export interface Outcome {
  /** One JSON object, or for `--follow` and the like a stream of them. */
  result: Result | AsyncIterable<Result>;
  /** Call this once the result has really reached the caller. It is what moves an inbox's cursor. */
  acknowledge(): Promise<void>;
}

export const isStream = (result: object): result is AsyncIterable<Result> => Symbol.asyncIterator in result;

/** The one way in, for the CLI, MCP and HTTP alike. Rejects with a `RingiError` for anything that a user can mend. */
export async function invoke(
  app: App,
  operation: Operation,
  input: Record<string, unknown>,
  caller: Caller,
): Promise<Outcome> {
  const explained = (error: unknown): never => {
    throw explain(error, app.home.path);
  };
  try {
    const checked = checkInput(operation, input, caller.terminal !== undefined);
    const context = new Context(app, operation, caller);
    refuseWrongCaller(context);
    if (operation.local) void context.terminal;
    if (context.session?.kind === 'chat' && caller.role === 'agent' && !operation.readOnly)
      app.home.sessions.touch(context.session.handle);
    const result = await (await operation.load())(context, checked as never);
    return {
      result: isStream(result) ? withRemarks(result, context.remarks, explained) : { ...context.remarks, ...result },
      async acknowledge(): Promise<void> {
        for (const step of context.afterOutput.splice(0)) await step().catch(explained);
      },
    };
  } catch (error) {
    return explained(error);
  }
}

async function* withRemarks(
  results: AsyncIterable<Result>,
  remarks: Remarks,
  explained: (error: unknown) => never,
): AsyncIterable<Result> {
  try {
    for await (const result of results) {
      const { notes } = remarks;
      delete remarks.notes;
      yield { ...remarks, ...(notes && { notes }), ...result };
    }
  } catch (error) {
    explained(error);
  }
}
