import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Confirmation, useAction, useRoom } from '../state/room.ts';
import { Failed } from '../ui/basics.tsx';
import { Dialog } from '../ui/controls.tsx';

/** A live list can move under the pointer, so this names what the click landed on before anything is signed. */
export function ConfirmDialog({ confirmation, onClose }: { confirmation: Confirmation; onClose(): void }): JSX.Element {
  const { title, subject, consequence, button, tone, note: label, operation, input, done } = confirmation;
  const [note, setNote] = useState('');
  const { run, busy, failure } = useAction();
  const { announce } = useRoom();
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (!(await run(operation, input(note.trim())))) return;
    announce(done);
    onClose();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit}>
        <p class="quoted">{subject}</p>
        <p>{consequence}</p>
        {label && (
          <label class="field">
            <span class="faint small">{label} (optional)</span>
            <input autofocus value={note} onInput={({ currentTarget }) => setNote(currentTarget.value)} />
          </label>
        )}
        <Failed failure={failure} />
        <div class="row">
          <button type="button" class="button end" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class={`button ${tone}`} disabled={busy}>
            {button}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
