import { ArrowDown, MessagesSquare, Search } from 'lucide';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ThreadPreview } from '../../src/panel/threads.ts';
import { Composer } from '../messages/composer.tsx';
import { MessageView } from '../messages/message.tsx';
import { ProposalFacts } from '../messages/proposal.tsx';
import { Page } from '../shell/page.tsx';
import { useFetched } from '../state/fetching.ts';
import { useLinks, useQuery, useRoom } from '../state/room.ts';
import { numberIn } from '../state/route.ts';
import { counted } from '../text/format.ts';
import { Empty, Icon, Loaded } from '../ui/basics.tsx';
import { SearchBox } from '../ui/controls.tsx';
import { State } from '../ui/work.tsx';

/** Scrolled further up than this, the reader is reading, and the page holds still. */
const READING = 80;

function ThreadCard({
  thread: { first, replies, replyCount, task, proposal },
}: {
  thread: ThreadPreview;
}): JSX.Element {
  const link = useLinks().thread(first.id);
  return (
    <article class="card thread-card">
      <MessageView message={first} />
      {proposal && <ProposalFacts proposal={proposal} shownWith={first.id} />}
      {(task || replyCount > replies.length) && (
        <p class="row indented small">
          {task && <State state={task.state} />}
          {task && task.assignees.length > 0 && <span class="faint">with {task.assignees.join(', ')}</span>}
          {replyCount > replies.length && (
            <a href={link}>{replyCount < 100 ? counted(replyCount, 'reply', 'replies') : '100+ replies'}</a>
          )}
        </p>
      )}
      {replies.length > 0 && (
        <div class="replies">
          {replies.map((reply) => (
            <MessageView key={reply.id} message={reply} />
          ))}
        </div>
      )}
    </article>
  );
}

/** The scroller is laid out from its end, so the browser itself keeps the newest message in sight. */
function Feed({ before, after }: { before?: number; after?: number }): JSX.Element {
  const { overview } = useRoom();
  const { here } = useLinks();
  /** The last message on the page when the reader scrolled up. Later ones wait, while states and stamps stay live. */
  const [pinned, pin] = useState<number>();
  const reading = pinned !== undefined;
  const answer = useQuery('panel/feed', { before, after }, reading ? { before: pinned + 1 } : {});
  const scroller = useRef<HTMLDivElement>(null);
  const paged = (before ?? after) !== undefined;
  const toLatest = (): void =>
    paged ? location.assign(here({ before: null, after: null })) : scroller.current?.scrollTo(0, 0);
  return (
    <>
      <div
        ref={scroller}
        class={after === undefined ? 'scroller from-end' : 'scroller'}
        onScroll={({ currentTarget }) =>
          pin(currentTarget.scrollTop < -READING ? (pinned ?? answer.data?.last) : undefined)
        }
      >
        <div class="stack narrow">
          <Loaded answer={answer}>
            {({ threads, earlier, later }) => (
              <>
                {earlier !== null && (
                  <a class="button" href={here({ before: earlier, after: null })}>
                    Earlier messages
                  </a>
                )}
                {threads.map((thread) => (
                  <ThreadCard key={thread.first.id} thread={thread} />
                ))}
                {threads.length === 0 && (
                  <Empty
                    icon={MessagesSquare}
                    title="No messages yet"
                    hint="What you and the agents say appears here as it is said."
                  />
                )}
                {later !== null && paged && (
                  <a class="button" href={here({ after: later, before: null })}>
                    Later messages
                  </a>
                )}
              </>
            )}
          </Loaded>
        </div>
      </div>
      <div class="narrow dock">
        {(paged || (reading && overview.latest > (answer.data?.last ?? -1))) && (
          <button type="button" class="button primary jump" onClick={toLatest}>
            <Icon of={ArrowDown} /> {paged ? 'Latest messages' : 'New messages'}
          </button>
        )}
        <Composer thread="" onSent={toLatest} />
      </div>
    </>
  );
}

function Found({ words }: { words: string }): JSX.Element {
  return (
    <div class="scroller">
      <div class="stack narrow">
        <Loaded answer={useFetched(useRoom().place, 'panel/search', { words }, 0)}>
          {({ messages, more }) => (
            <>
              {messages.length === 0 && (
                <Empty
                  icon={Search}
                  title="Nothing found"
                  hint="A message must hold every word, or a word that starts with it."
                />
              )}
              {messages.map((message) => (
                <article key={message.id} class="card">
                  <MessageView message={message} />
                </article>
              ))}
              {more && <p class="loading">These are the newest {messages.length}. Add a word to find older ones.</p>}
            </>
          )}
        </Loaded>
      </div>
    </div>
  );
}

export function MessagesView(): JSX.Element {
  const { q, before, after } = useRoom().options;
  return (
    <Page tools={<SearchBox label="Search messages" />} layout="own">
      {q ? <Found words={q} /> : <Feed key={`${before} ${after}`} before={numberIn(before)} after={numberIn(after)} />}
    </Page>
  );
}
