import type { Task } from '@ringi/core';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Result } from '../state/api.ts';
import { useFetched } from '../state/fetching.ts';
import { type Confirmation, useAction, useRoom } from '../state/room.ts';
import { Failed, Notice } from '../ui/basics.tsx';
import { Dialog } from '../ui/controls.tsx';
import { titleOf } from '../ui/work.tsx';

type Parked = Result<'panel/fundable'>['tasks'];

function ParkedWork({ parked, usual }: { parked: Parked; usual(task: Task): boolean }): JSX.Element {
  return (
    <fieldset>
      <legend class="faint small">Pay for waiting work from it, and wake its agent</legend>
      {parked.map(({ task, held }) => (
        <label key={task.id} class="check">
          <input type="checkbox" name="fund" value={task.id} defaultChecked={held && usual(task)} />
          <span class="grow">{titleOf(task)}</span>
          <span class="faint small">
            {task.assignees.join(', ')} {!held && 'awaits an answer'}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

interface Props {
  confirmation: Confirmation;
  onClose(): void;
}

function Question({ confirmation, onClose, parked = [] }: Props & { parked?: Parked }): JSX.Element {
  const { title, subject, consequence, button, tone, note, fields, funds, operation, input, done } = confirmation;
  const { run, busy, failure } = useAction();
  const { announce } = useRoom();
  /** Set once the first step is stored, so that trying again repeats only the funding. */
  const [stored, setStored] = useState<object>();
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const result = stored ?? (await run(operation, input(String(form.get('note') ?? '').trim(), form)));
    if (!result) return;
    setStored(result);
    const grant = 'id' in result ? result.id : undefined;
    const tasks = form.getAll('fund');
    if (tasks.length > 0 && !(await run('grant/attach', { grant, tasks }))) return;
    announce(done);
    onClose();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit}>
        {subject && <p class="quoted">{subject}</p>}
        <p>{consequence}</p>
        {fields}
        {funds && parked.length > 0 && <ParkedWork parked={parked} usual={funds} />}
        {note && (
          <label class="field">
            <span class="faint small">{note} (optional)</span>
            <input name="note" autofocus autocomplete="off" />
          </label>
        )}
        {stored && failure && <Notice tone="good" title={done} hint="Not all of the work could be given its grant." />}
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

/** Opens only once the work is known, and does not follow the room, so nothing unseen is ever paid for. */
function FundingQuestion(props: Props): JSX.Element | null {
  const { data, failure } = useFetched(useRoom().place, 'panel/fundable', {}, 0);
  return data || failure ? <Question {...props} parked={data?.tasks} /> : null;
}

/** A live list can move under the pointer, so this names what the click landed on before anything is signed. */
export function ConfirmDialog(props: Props): JSX.Element {
  return props.confirmation.funds ? <FundingQuestion {...props} /> : <Question {...props} />;
}
