import type { CopyResult, HubSummary } from '@ringi/app';
import { type Contract, neutralise } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { columns, count, lines, paragraphs, type Renderers, type Style } from './style.ts';

const placeOf = ({ store, url }: HubSummary): string => neutralise(url ?? `${store}, in the home`);
const addLine = ({ add }: HubSummary): string | null => add && `On other machines:\n  ${neutralise(add)}`;

function contract({ settings, profiles, authority }: Contract, { dim }: Style): string {
  const limits = Object.entries(authority.decide).map(([id, own]) => [
    id,
    Object.entries(own)
      .map((limit) => limit.join('='))
      .join(','),
  ]);
  return paragraphs(
    Object.keys(settings).length > 0 &&
      lines(
        'Settings',
        columns(
          Object.entries(settings).map(([key, value]) => [key, oneLine(value, 200)]),
          '  ',
        ),
      ),
    lines(
      'Profiles',
      columns(
        profiles.map(({ name, description = '' }) => [name, dim(oneLine(description, 90))]),
        '  ',
      ),
    ),
    lines('Who may decide', columns([['operator', 'without limit'], ...limits], '  ')),
  );
}

function copied({ from, name, url, rooms, written, skipped, lostFiles, add }: CopyResult, style: Style): string {
  const rows = rooms.map((room) => [room.name, style.dim(count(room.slots, 'slot'))]);
  return paragraphs(
    lines(
      `Copied ${style.bold(from)} to ${neutralise(name ?? url ?? '')}: ${count(written, 'slot')} written.`,
      columns(rows, '  '),
    ),
    skipped.length > 0 &&
      style.yellow(`Not copied, because neither this machine nor the store has them: ${skipped.join(', ')}.`),
    lostFiles > 0 && style.yellow(`Not copied, for the same reason: ${count(lostFiles, 'attachment')}.`),
    lines(
      'Write to only one of the two from now on, or their histories part.',
      name && `To work in the copy here: ringi hub use ${name}`,
      add && `To move a machine to the copy, with its keys and chats:\n  ${neutralise(add)}`,
    ),
  );
}

export const renderers: Renderers = {
  'hub list': ({ hubs }: { hubs: (HubSummary & { current: boolean })[] }, { bold, dim }): string =>
    columns(
      hubs.map((hub) => [
        hub.current ? '*' : '',
        bold(hub.name),
        dim(hub.operator ? 'operator' : 'member'),
        placeOf(hub),
      ]),
    ),
  'hub create': (hub: HubSummary, { bold }): string =>
    paragraphs(
      `Created the hub ${bold(hub.name)} (${placeOf(hub)}), now the current one.`,
      addLine(hub),
      hub.url && 'Only this machine has its root key. Save a copy: ringi hub backup <file>',
    ),
  'hub add': (hub: HubSummary, { bold }): string =>
    `Added the hub ${bold(hub.name)} (${placeOf(hub)}), now the current one.`,
  'hub copy': copied,
  'hub backup': ({ name, file }: { name: string; file: string }): string =>
    `Saved the root key of ${name} in ${neutralise(file)}. Whoever has that file is the operator, and reads every room.`,
  'hub restore': (hub: HubSummary, { bold }): string =>
    `This machine is the operator of ${bold(hub.name)} (${placeOf(hub)}), now the current hub.`,
  'hub use': ({ name }: HubSummary): string => `The current hub is ${name}.`,
  'hub show': (hub: HubSummary & Contract, style): string =>
    paragraphs(`${style.bold(hub.name)}  ${placeOf(hub)}`, contract(hub, style), addLine(hub)),
  'hub amend': (amended: Contract, style): string =>
    paragraphs(
      'Amended. New rooms start from this; `ringi room rebase-contract` brings who may decide to an existing one.',
      contract(amended, style),
    ),
};
