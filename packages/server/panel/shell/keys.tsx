import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useLinks, useRoom } from '../state/room.ts';
import { hrefOf } from '../state/route.ts';
import { Dialog } from '../ui/controls.tsx';
import { VIEWS } from './navigation.ts';

const KEYS = {
  '1 … 9': 'Go to a view',
  'j k': 'Go to the next or the previous item',
  Enter: 'Open its thread',
  Esc: 'Leave a field, or close the thread',
  c: 'Write a message, or a reply in an open thread',
  'Ctrl Enter': 'Send it',
  '/': 'Search',
  r: 'Switch rooms',
  '?': 'Show these keys',
};

function step(by: 1 | -1): void {
  const items = [...document.querySelectorAll<HTMLElement>('main [data-step]')];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const start = document.querySelector('.from-end') ? items.length - 1 : 0;
  items[at < 0 ? start : at + by]?.focus();
}

/** No key decides or halts: those always take a dialog. */
export function useKeys(open: (dialog: 'rooms' | 'keys') => void): void {
  const { place, options } = useRoom();
  const links = useLinks();
  useLayoutEffect(() => {
    function focusOrGo(selector: string): void {
      const find = (): HTMLElement | undefined => [...document.querySelectorAll<HTMLElement>(selector)].at(-1);
      find()?.focus();
      if (find()) return;
      addEventListener('hashchange', () => setTimeout(() => find()?.focus()), { once: true });
      location.assign(hrefOf(place, 'messages'));
    }
    const actions = new Map<string, () => void>([
      ...VIEWS.map(({ name }, index): [string, () => void] => [
        `${index + 1}`,
        () => location.assign(hrefOf(place, name)),
      ]),
      ['j', () => step(1)],
      ['k', () => step(-1)],
      ['c', () => focusOrGo('.composer textarea')],
      ['/', () => focusOrGo('.search input')],
      ['r', () => open('rooms')],
      ['?', () => open('keys')],
      ['Escape', () => options.thread && location.assign(links.thread(undefined))],
    ]);
    function pressed(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector('dialog'))
        return;
      const target = event.target as HTMLElement;
      if (target.matches('input:not([type=checkbox]), textarea, select')) {
        if (event.key === 'Escape') target.closest<HTMLElement>('main, aside')?.focus();
      } else if (actions.has(event.key)) {
        event.preventDefault();
        actions.get(event.key)?.();
      }
    }
    addEventListener('keydown', pressed);
    return () => removeEventListener('keydown', pressed);
  });
}

export function KeysDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="pairs">
        {Object.entries(KEYS).map(([keys, meaning]) => (
          <>
            <dt class="row">{keys.split(' ').map((key) => (key === '…' ? key : <kbd>{key}</kbd>))}</dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
    </Dialog>
  );
}
