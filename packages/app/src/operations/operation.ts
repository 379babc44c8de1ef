import type { Context } from './context.ts';

interface Values {
  string: string;
  /** What `-m` and `-F` give: all of it, or beside a `body` field its first paragraph. */
  text: string;
  body: string;
  /** A whole number, 0 or more. */
  integer: number;
  boolean: boolean;
  /** On the command line, comma-separated or repeated. */
  list: string[];
  /** On the command line, repeated only: the items may hold commas. */
  repeated: string[];
  json: unknown;
}

export interface Field {
  type: keyof Values;
  summary: string;
  required?: boolean;
  /** Positional fields come in the order of their declaration; a list takes all that are left. */
  positional?: boolean;
  short?: string;
  choices?: readonly string[];
  /** A string flag whose value may be left out, which gives the empty string. */
  optionalValue?: boolean;
  /** A string of comma-separated items, so on the command line it may be repeated. */
  items?: boolean;
  /** `local`: it names a path or a process on the caller's machine, so servers refuse it. `remote`: the CLI lacks it. */
  only?: 'local' | 'remote';
}

/** By camelCase name; the CLI's flags are their kebab-case. */
export type Fields = Readonly<Record<string, Field>>;

export type Input<F extends Fields> = {
  [K in keyof F as F[K] extends { required: true } ? K : never]: Values[F[K]['type']];
} & {
  [K in keyof F as F[K] extends { required: true } ? never : K]?: Values[F[K]['type']];
};

/** Returns a JSON object, or a stream of them. */
export type Handler<I> = (context: Context, input: I) => object | Promise<object>;

/** How a list with a `limit` field behaves, so that a server can hold it to a page. */
export type Paging = {
  /** Its limit when none is given, if that is over 100; 0 for all. */
  usual?: number;
} & (
  | {
      /** What tells of more, so that it may be cut short: `rest` counts them, and `next` is the `after` that lists them. */
      more: 'rest' | 'next';
    }
  | {
      /** The fields that hold its items. A part of them would pass for the whole, so too many are refused. */
      whole: readonly string[];
    }
);

export interface Operation {
  /** One or two words, as they are typed. */
  name: string;
  summary: string;
  /**
   * - `member`: as the operator, or with `ringi agent` as the joined agent.
   * - `operator`: never as an agent.
   * - `chat`: acts on the calling chat's own seat.
   * - `machine`: needs no seat, so anyone on this machine may call it.
   */
  access: 'member' | 'operator' | 'chat' | 'machine';
  input: Fields;
  paging?: Paging;
  /** Changes nothing, not even a cursor. So a joined chat may call it as the operator, and so may any member's machine. */
  readOnly?: boolean;
  /** Writes, but needs no root key: on another machine it acts as a member there. */
  anyMember?: boolean;
  /** It may run until it is stopped, so its caller supplies `stop`. */
  waits?: boolean;
  /** Works on this machine's files or processes, so servers do not offer it. */
  local?: boolean;
  /** Starts programs on this machine. MCP on stdio offers it to the operator, and HTTP to nobody. */
  startsAgents?: boolean;
  /** Also answers to the first word of its name alone. */
  groupDefault?: boolean;
  load(): Promise<Handler<never>>;
}

/** Checks, at compile time only, that the handler takes what the fields give. */
export const operation = <const F extends Fields>(
  declared: Omit<Operation, 'input' | 'load'> & { input: F; load(): Promise<Handler<Input<NoInfer<F>>>> },
): Operation => declared;
