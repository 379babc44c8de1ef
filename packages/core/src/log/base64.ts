/** The bytes, if this is their one canonical spelling. Node reads much else, and a pattern takes four times as long. */
export function fromCanonicalBase64(text: string): Buffer | undefined {
  const bytes = Buffer.from(text, 'base64');
  return bytes.toString('base64') === text ? bytes : undefined;
}
