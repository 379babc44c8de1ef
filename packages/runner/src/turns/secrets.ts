const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
/** Shorter values are settings, such as `true`, and would match ordinary words. */
const SECRET_CHARS = 12;

/** A command's output goes into a log that every member reads and that nobody can edit. */
export function withoutSecrets(text: string, env: NodeJS.ProcessEnv = process.env): string {
  let masked = text;
  for (const name of text ? Object.keys(env) : []) {
    const value = SECRET_NAME.test(name) ? env[name] : undefined;
    if (value && value.length >= SECRET_CHARS) masked = masked.replaceAll(value, () => `<${name}>`);
  }
  return masked;
}
