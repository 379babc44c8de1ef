import type { Task } from '@ringi/core';
import type { Confirmation } from '../state/room.ts';

const TOTALS = [
  { name: 'usd', label: 'Dollars', step: '0.01' },
  { name: 'runs', label: 'Runs', step: '1' },
  { name: 'tokens', label: 'Tokens', step: '1' },
];

/** A new grant, for one parked task if that is given. */
export const granting = (task?: Task): Confirmation => ({
  ...{ title: 'Grant a budget', button: 'Grant', tone: 'primary', operation: 'grant/create', done: 'Granted.' },
  consequence: 'Give at least one total. Runs stop at the first that is reached.',
  fields: (
    <>
      <label class="field">
        <span class="faint small">What it is for</span>
        <input name="subject" required autofocus={!task} autocomplete="off" defaultValue={task?.subject} />
      </label>
      <div class="row">
        {TOTALS.map(({ name, label, step }, index) => (
          <label class="field grow">
            <span class="faint small">{label}</span>
            <input name={name} type="number" min={step} step={step} autofocus={task && index === 0} />
          </label>
        ))}
      </div>
    </>
  ),
  funds: ({ id }) => id === task?.id,
  input: (_note, form) => ({
    subject: form.get('subject'),
    budget: TOTALS.flatMap(({ name }) => (form.get(name) ? `${name}=${Number(form.get(name))}` : [])).join(),
  }),
});
