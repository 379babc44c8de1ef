import { isId, own } from '../ids.ts';
import { isBoundedJson } from '../log/entry.ts';
import type { Identity } from '../log/keys.ts';
import { boxTo, newSecretKey, seal, unbox, unseal } from '../log/seal.ts';
import { CONTENT_FIELDS, type Content, checkContent, type PrivateContent } from '../rules/posts.ts';
import { object } from '../rules/shape.ts';

/** The author is inside, so nobody can pass off a copy of another's private message as their own. */
const isPrivateText = object({ ...CONTENT_FIELDS, from: isId });

export function sealPrivate(content: Content, from: string, publicKeys: Iterable<string>): PrivateContent {
  const key = newSecretKey();
  return { boxes: boxTo(publicKeys, key), sealed: seal(Buffer.from(JSON.stringify({ ...content, from })), key) };
}

/** No rule has seen what is inside, so the reader applies the limits here. */
export function openPrivate({ boxes, sealed }: PrivateContent, from: string, identity: Identity): Content | undefined {
  const box = own(boxes, identity.publicKey);
  const key = box && unbox(box, identity);
  const plain = key && unseal(sealed, key);
  if (!plain) return undefined;
  try {
    const content: unknown = JSON.parse(Buffer.from(plain).toString());
    if (!isBoundedJson(content) || !isPrivateText(content) || content.from !== from) return undefined;
    checkContent(content);
    return content;
  } catch {
    return undefined;
  }
}
