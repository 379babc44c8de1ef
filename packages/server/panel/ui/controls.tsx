import { Search, X } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { useLinks, useRoom } from '../state/room.ts';
import { numberIn } from '../state/route.ts';
import { Icon } from './basics.tsx';

/** The browser's own modal, which keeps the focus inside and gives it back. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <header class="row">
        <h2 id={id}>{title}</h2>
        <button type="button" class="button quiet square end" aria-label="Close" onClick={onClose}>
          <Icon of={X} />
        </button>
      </header>
      {children}
    </dialog>
  );
}

/** Puts its words in the address, as `q`, on Enter. */
export function SearchBox({ label }: { label: string }): JSX.Element {
  const { q = '' } = useRoom().options;
  const { here } = useLinks();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = q;
  }, [q]);
  const search = (): void =>
    location.assign(here({ q: field.current?.value.trim(), page: null, before: null, after: null }));
  return (
    <label class="search">
      <Icon of={Search} />
      <input
        ref={field}
        type="search"
        aria-label={label}
        placeholder={label}
        onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && search()}
        onInput={({ currentTarget }) => q && !currentTarget.value && search()}
      />
    </label>
  );
}

export function Pager({ more }: { more: boolean }): JSX.Element | null {
  const page = numberIn(useRoom().options.page) ?? 0;
  const { here } = useLinks();
  if (page === 0 && !more) return null;
  return (
    <p class="pager">
      {page > 0 && (
        <a class="button" href={here({ page: page - 1 })}>
          Previous
        </a>
      )}
      {more && (
        <a class="button" href={here({ page: page + 1 })}>
          Next
        </a>
      )}
    </p>
  );
}
