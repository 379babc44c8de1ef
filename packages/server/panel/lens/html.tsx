import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

const HEIGHT = { least: 40, first: 120, most: 900 };

/** All that the panel ever takes from the frame is a number: its height. */
export function HtmlBlock({ html, title }: { html: string; title: string }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const [height, setHeight] = useState(HEIGHT.first);
  useLayoutEffect(() => {
    const resize = ({ source, data }: MessageEvent): void => {
      if (source === frame.current?.contentWindow && Number.isFinite(data))
        setHeight(Math.min(HEIGHT.most, Math.max(HEIGHT.least, Math.ceil(data))));
    };
    addEventListener('message', resize);
    return () => removeEventListener('message', resize);
  }, []);
  return (
    <div class="html-block">
      <iframe
        key={html}
        ref={frame}
        src="frame"
        sandbox="allow-scripts"
        referrerpolicy="no-referrer"
        title={title}
        style={{ height: `${height}px` }}
        onLoad={({ currentTarget }) => currentTarget.contentWindow?.postMessage(html, '*')}
      />
      <p class="faint small">An agent's HTML, shown without scripts, links or network.</p>
    </div>
  );
}
