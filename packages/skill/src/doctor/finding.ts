import { errorJson, explain } from '@ringi/app';

export type Finding = { check: string; message: string } & (
  | { level: 'ok' }
  /** A warning is something that ringi works without. */
  | { level: 'warning' | 'problem'; fix: string }
);

export const ok = (check: string, message: string): Finding => ({ check, level: 'ok', message });
export const warning = (check: string, message: string, fix: string): Finding => ({
  check,
  level: 'warning',
  message,
  fix,
});
export const problem = (check: string, message: string, fix: string): Finding => ({
  check,
  level: 'problem',
  message,
  fix,
});

/** A check that fails is a finding, and the others still run. */
export async function attempt(
  check: string,
  home: string,
  run: () => Finding[] | Promise<Finding[]>,
): Promise<Finding[]> {
  try {
    return await run();
  } catch (thrown) {
    const { message, hint } = errorJson(explain(thrown, home)).error;
    return [problem(check, message, hint || 'Correct that, then run `ringi doctor` again.')];
  }
}
