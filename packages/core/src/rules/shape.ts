// What a record's fields may hold. Readers run these on every record, so they are plain predicates.

export type Shape<T> = (value: unknown) => value is T;
export type Fields = Record<string, (value: unknown) => boolean>;
type TypeOf<S> = S extends Shape<infer T> ? T : never;
type OptionalKeys<F> = { [K in keyof F]: undefined extends TypeOf<F[K]> ? K : never }[keyof F];
export type Shaped<F> = { [K in Exclude<keyof F, OptionalKeys<F>>]: TypeOf<F[K]> } & {
  [K in OptionalKeys<F>]?: TypeOf<F[K]>;
};

export const fitsBytes = (value: string, maxBytes: number): boolean =>
  value.length * 3 <= maxBytes || Buffer.byteLength(value) <= maxBytes;

export const text =
  (maxBytes: number): Shape<string> =>
  (value): value is string =>
    typeof value === 'string' && fitsBytes(value, maxBytes);

export const matching =
  (pattern: RegExp): Shape<string> =>
  (value): value is string =>
    typeof value === 'string' && pattern.test(value);

export const isRecordId: Shape<string> = matching(/^[0-9a-f]{32}$/);
export const isHash: Shape<string> = matching(/^[0-9a-f]{64}$/);
export const isBase64: Shape<string> = matching(/^[A-Za-z0-9+/]+={0,2}$/);
export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
export const isTrue = (value: unknown): value is true => value === true;
export const isJson = (value: unknown): value is NonNullable<unknown> | null => value !== undefined;
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const oneOf =
  <const T extends readonly string[]>(...choices: T): Shape<T[number]> =>
  (value): value is T[number] =>
    choices.includes(value as string);

export const optional =
  <T>(shape: Shape<T>): Shape<T | undefined> =>
  (value): value is T | undefined =>
    value === undefined || shape(value);

export const list =
  <T>(shape: Shape<T>, maxLength: number): Shape<T[]> =>
  (value): value is T[] =>
    Array.isArray(value) && value.length <= maxLength && value.every((item) => shape(item));

export const table =
  <T>(keys: Shape<string>, values: Shape<T>): Shape<Record<string, T>> =>
  (value): value is Record<string, T> =>
    isObject(value) && Object.entries(value).every(([key, item]) => keys(key) && values(item));

/** The first field that is unknown, missing or malformed. */
export function wrongField(fields: Fields, value: Record<string, unknown>): string | undefined {
  for (const name in value) if (!Object.hasOwn(fields, name)) return name;
  for (const name in fields) if (!fields[name]?.(value[name])) return name;
  return undefined;
}

export const object =
  <F extends Fields>(fields: F): Shape<Shaped<F>> =>
  (value): value is Shaped<F> =>
    isObject(value) && wrongField(fields, value) === undefined;
