// The one script of the sandboxed frame (see src/panel/frame.ts). The frame's policy already stops scripts and
// requests; this also takes out what makes a browser connect without a request, such as links and resource hints.
import DOMPurify from 'dompurify';

const BASE_STYLE = `html { background: Canvas; color: CanvasText; font: 14px/1.5 system-ui, sans-serif; }
body { margin: 0; padding: 12px; overflow-wrap: anywhere; } img, svg { max-width: 100%; }`;

DOMPurify.addHook('uponSanitizeAttribute', (node, attribute) => {
  if (!/^(?:xlink:)?href$/.test(attribute.attrName)) return;
  attribute.keepAttr = node.localName !== 'a' && attribute.attrValue.startsWith('#');
});

addEventListener('message', ({ source, data }) => {
  if (source !== parent || typeof data !== 'string') return;
  const page = DOMPurify.sanitize(data, {
    WHOLE_DOCUMENT: true,
    RETURN_DOM: true,
    FORBID_TAGS: ['form', 'area', 'audio', 'video', 'input', 'textarea'],
    FORBID_ATTR: ['autofocus'],
  }) as HTMLElement;
  page.querySelector('head')?.prepend(Object.assign(document.createElement('style'), { textContent: BASE_STYLE }));
  const root = document.adoptNode(page);
  document.documentElement.replaceWith(root);
  new ResizeObserver(([entry]) => parent.postMessage(entry?.borderBoxSize[0]?.blockSize, '*')).observe(root);
});
