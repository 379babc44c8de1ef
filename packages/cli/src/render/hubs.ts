import type { HubSummary } from '@ringi/app';
import { type Contract, neutralise, oneLine } from '@ringi/core';
import { columns, lines, paragraphs, type Renderers, type Style } from './style.ts';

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
    paragraphs(`Created the hub ${bold(hub.name)} (${placeOf(hub)}), now the current one.`, addLine(hub)),
  'hub add': (hub: HubSummary, { bold }): string =>
    `Added the hub ${bold(hub.name)} (${placeOf(hub)}), now the current one.`,
  'hub use': ({ name }: HubSummary): string => `The current hub is ${name}.`,
  'hub show': (hub: HubSummary & Contract, style): string =>
    paragraphs(`${style.bold(hub.name)}  ${placeOf(hub)}`, contract(hub, style), addLine(hub)),
  'hub amend': (amended: Contract, style): string =>
    paragraphs(
      'Amended. New rooms start from this; `ringi room rebase-contract` brings who may decide to an existing one.',
      contract(amended, style),
    ),
};
