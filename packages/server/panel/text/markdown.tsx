// markdown-it parses, and its tokens become elements directly. No HTML is ever made or parsed, so none can get in.
import { neutralise } from '@ringi/core';
import { cut } from '@ringi/core/internals';
import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChild, type ComponentChildren, h, type JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Code } from './code.tsx';

const parser = Object.assign(new MarkdownIt({ html: false, linkify: true, breaks: true, maxNesting: 20 }), {
  // Whatever this refuses stays as it was typed. That includes relative links, which would lead into the panel.
  validateLink: (url: string): boolean => /^(?:https?:\/\/|mailto:)/i.test(url),
});
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/** Emphasis nests without limit in the parser, and the renderer recurses. */
const MAX_DEPTH = 30;
const AT_FIRST = { characters: 5000, lines: 120 };
const HOLLOW_CELLS = 100;

function Link({ href, children }: { href: string; children: ComponentChildren }): JSX.Element {
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? '');

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case 'inline':
      return elementsOf(token.children ?? []);
    case 'fence':
    case 'code_block':
      return <Code text={token.content} language={token.info.trim().toLowerCase()} />;
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'softbreak':
    case 'hardbreak':
      return <br />;
    case 'hr':
      return <hr />;
    // Fetching a picture would tell its host that the operator has read the message.
    case 'image':
      return <Link href={attribute(token, 'src')}>Image: {neutralise(token.content) || attribute(token, 'src')}</Link>;
    // The parser has decoded entities and percent signs, which can spell a control character.
    default:
      return neutralise(token.content);
  }
}

function container(token: Token, children: ComponentChild[]): ComponentChild {
  const { tag } = token;
  if (token.hidden) return children;
  if (tag === 'a') return attribute(token, 'href') ? <Link href={attribute(token, 'href')}>{children}</Link> : children;
  if (tag === 'ol') return <ol start={Number(attribute(token, 'start') || 1)}>{children}</ol>;
  if (tag === 'table') return <table tabIndex={0}>{children}</table>;
  // A peer's headings stay out of the page's own outline.
  if (/^h\d$/.test(tag)) return <p class={`heading ${tag}`}>{children}</p>;
  return h(tag, { class: /text-align:(\w+)/.exec(attribute(token, 'style'))?.[1] }, children);
}

function elementsOf(tokens: Token[]): ComponentChild[] {
  const open: [Token, ComponentChild[]][] = [];
  let children: ComponentChild[] = [];
  let skipped = 0;
  for (const token of tokens) {
    if (token.nesting === 0) children.push(leaf(token));
    else if (skipped > 0 || (token.nesting === 1 && open.length === MAX_DEPTH)) skipped += token.nesting;
    else if (token.nesting === 1) {
      open.push([token, children]);
      children = [];
    } else {
      const [opener, siblings] = open.pop() as (typeof open)[number];
      siblings.push(container(opener, children));
      children = siblings;
    }
  }
  return children;
}

/** The parser fills short rows up, so a wide header over empty rows makes far more cells than the text has characters. */
const hasHollowTable = (text: string): boolean =>
  text.split(/\n[ \t]*\n/).some((block) => {
    const rows = block.split('\n');
    return rows.some((row) => (row.split('|').length - 1) * rows.length > block.length + HOLLOW_CELLS);
  });

/** The start of a long text, and a button for the rest, so that no page of messages can hold the browser up. */
function useStart(text: string): [shown: string, more: ComponentChild] {
  const [whole, setWhole] = useState(false);
  const start = cut(text.split('\n', AT_FIRST.lines).join('\n'), AT_FIRST.characters);
  if (whole || start === text) return [text, null];
  return [
    start,
    <button type="button" class="show-all" onClick={() => setWhole(true)}>
      Show all of it
    </button>,
  ];
}

export function Markdown({ text }: { text: string }): JSX.Element {
  const [shown, more] = useStart(text);
  const blocks = (): ComponentChild =>
    hasHollowTable(shown) ? <Code text={shown} /> : elementsOf(parser.parse(shown, {}));
  return useMemo(
    () => (
      <div class="prose">
        {blocks()}
        {more}
      </div>
    ),
    [shown, text],
  );
}

/** For subjects and hints: code, emphasis and links, with no blocks. */
export function InlineMarkdown({ text }: { text: string }): JSX.Element {
  const [shown, more] = useStart(text);
  return useMemo(
    () => (
      <span class="prose">
        {elementsOf(parser.parseInline(shown, {}))}
        {more}
      </span>
    ),
    [shown, text],
  );
}
