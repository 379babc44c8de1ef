import { ChevronsUpDown, Ellipsis, Keyboard, Moon, OctagonPause, Play, Sun, SunMoon } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useRoom } from '../state/room.ts';
import { hrefOf } from '../state/route.ts';
import { useTheme } from '../state/theme.ts';
import { compact } from '../text/format.ts';
import { Icon } from '../ui/basics.tsx';
import { VIEWS, type ViewName } from './navigation.ts';
import { halting, lifting } from './page.tsx';

const THEME_ICONS = { system: SunMoon, light: Sun, dark: Moon };

export function Sidebar({ open }: { open(dialog: 'rooms' | 'keys'): void }): JSX.Element {
  const { place, view, overview, writable, confirm, failure } = useRoom();
  const { needs, openTasks, members, alarms = [], halt, stale } = overview;
  const [theme, nextTheme] = useTheme();
  const [unfolded, setUnfolded] = useState(false);
  const counts: Partial<Record<ViewName, number>> = {
    needs,
    work: openTasks,
    members: members.length,
    alarms: alarms.length,
  };
  const [health, tone] = failure ? ['Offline', 'bad'] : stale ? ['Stale', 'warn'] : ['Live', 'good'];
  return (
    <header class="sidebar">
      <button type="button" class="room" title="Switch rooms" onClick={() => open('rooms')}>
        <img src="icon.svg" alt="" width="30" height="30" />
        <span class="grow">
          <span class="unseen">Switch rooms. This is </span>
          <strong>{place.room}</strong>
          <span class="faint small">{place.hub}</span>
        </span>
        <Icon of={ChevronsUpDown} />
      </button>
      <nav aria-label="Views" class={unfolded ? 'unfolded' : undefined}>
        {VIEWS.map(({ name, title, icon }) => {
          const count = counts[name] ?? 0;
          return (
            <a
              href={hrefOf(place, name)}
              aria-current={name === view ? 'page' : undefined}
              onClick={() => setUnfolded(false)}
            >
              <Icon of={icon} />
              <span class="grow">{title}</span>
              {count > 0 && (
                <span class={name === 'needs' || name === 'alarms' ? 'count urgent' : 'count'}>{compact(count)}</span>
              )}
            </a>
          );
        })}
        <button type="button" class="more" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          <Icon of={Ellipsis} /> More
          {alarms.length > 0 && <span class="count urgent">{alarms.length}</span>}
        </button>
      </nav>
      <div class="sidebar-foot">
        {writable && (
          <button type="button" class="button halt" onClick={() => confirm((halt ? lifting : halting)(place.room))}>
            <Icon of={halt ? Play : OctagonPause} /> {halt ? 'Lift the halt' : 'Halt runs'}
          </button>
        )}
        <div class="row">
          <span class="row faint small grow desktop">
            <span class={`dot ${tone}-text`} /> {health}
          </span>
          <button
            type="button"
            class="button quiet square desktop"
            aria-label="Keyboard shortcuts"
            onClick={() => open('keys')}
          >
            <Icon of={Keyboard} />
          </button>
          <button
            type="button"
            class="button quiet square"
            aria-label={`Theme: ${theme}`}
            title={`Theme: ${theme}`}
            onClick={nextTheme}
          >
            <Icon of={THEME_ICONS[theme]} />
          </button>
        </div>
      </div>
    </header>
  );
}
