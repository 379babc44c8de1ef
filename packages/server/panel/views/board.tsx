import { neutralise } from '@ringi/core';
import { Braces } from 'lucide';
import type { JSX } from 'preact';
import { Page } from '../shell/page.tsx';
import { useQuery, useRoom } from '../state/room.ts';
import { numberIn } from '../state/route.ts';
import { Code } from '../text/code.tsx';
import { Agent, Empty, Loaded, Time } from '../ui/basics.tsx';
import { Pager, SearchBox } from '../ui/controls.tsx';

export function BoardView(): JSX.Element {
  const { q, page } = useRoom().options;
  return (
    <Page tools={<SearchBox label="Filter keys" />} layout="narrow">
      <Loaded answer={useQuery('panel/board', { words: q, page: numberIn(page) })}>
        {({ entries, morePages }) => (
          <>
            {entries.length === 0 && (
              <Empty
                icon={Braces}
                title={q ? 'No key matches' : 'The board is empty'}
                hint="Members keep shared values here with `ringi board set <key> <json>`."
              />
            )}
            {entries.map(({ key, value, version, by, time }) => (
              <article key={key} class="card">
                <header class="row">
                  <h2 class="mono">{key}</h2>
                  <span class="row end faint small">
                    {by && <Agent id={by} />} version {version} · {time && <Time at={time} />}
                  </span>
                </header>
                <Code text={neutralise(JSON.stringify(value, null, 2))} />
              </article>
            ))}
            <Pager more={morePages} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
