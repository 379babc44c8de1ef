import { ChartColumn } from 'lucide';
import type { JSX } from 'preact';
import { LensCard } from '../lens/lens.tsx';
import { Page } from '../shell/page.tsx';
import { useLinks, useQuery, useRoom } from '../state/room.ts';
import { Empty, Loaded } from '../ui/basics.tsx';

export function LensesView(): JSX.Element {
  const { options } = useRoom();
  const { here } = useLinks();
  return (
    <Page>
      <Loaded answer={useQuery('lens/list')}>
        {({ lenses }) => {
          const shown = lenses.find(({ id }) => id === options.lens) ?? lenses[0];
          if (!shown)
            return (
              <Empty
                icon={ChartColumn}
                title="No lenses"
                hint="An agent draws text, tables, figures and charts here with `ringi agent lens set`."
              />
            );
          return (
            <>
              {lenses.length > 1 && (
                <nav class="segments wrapping" aria-label="Lenses">
                  {lenses.map(({ id, title }) => (
                    <a href={here({ lens: id })} aria-current={id === shown.id} data-step>
                      {title}
                    </a>
                  ))}
                </nav>
              )}
              <LensCard key={shown.id} lens={shown} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
