import { useEffect, useRef } from 'react';
import type { Overview } from '../../../src/client/client.ts';
import { type RepoRow, useService } from '../shell/service.ts';
import { ProblemNote, Waiting } from '../shell/states.tsx';
import { Composer } from './composer.tsx';
import { type Turn, useConversation } from './conversation.ts';
import { linkTo } from './links.ts';
import { TurnView } from './turn.tsx';
import { Examples, Welcome } from './welcome.tsx';

export function Chat({ hidden, overview, row }: { hidden: boolean; overview: Overview; row?: RepoRow }) {
  const { turns, restoring, lost, running, ask, stop, reset } = useConversation();
  const list = useRef<HTMLDivElement>(null);
  const empty = turns.length === 0 && !restoring;

  const { repo } = useService();
  const linkOf = ({ key, status, answer }: Turn) => {
    const asked = turns.filter((each) => each.key === key || (each.key < key && each.status === 'done'));
    return linkTo(
      repo,
      status === 'done' ? answer?.thread : undefined,
      asked.map(({ request }) => request),
    );
  };

  // An answer is read from its top, so the newest question is brought there and the page then holds still.
  useEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: 'start' });
  }, [turns.at(-1)?.key]);

  return (
    <div className={empty ? 'chat empty' : 'chat'} hidden={hidden}>
      {empty ? (
        <Welcome row={row} />
      ) : (
        <div className="turns" ref={list}>
          {restoring ? <Waiting title="Loading" /> : <h1 className="unseen">Conversation</h1>}
          {turns.map((turn) => (
            <TurnView key={turn.key} turn={turn} link={linkOf(turn)} onAsk={running ? undefined : ask} />
          ))}
        </div>
      )}
      {empty && lost && <ProblemNote problem={lost} />}
      <Composer
        running={running}
        following={!empty}
        canUseModel={overview.mode === 'agent'}
        trunk={overview.trunk}
        onAsk={ask}
        onStop={stop}
        onReset={reset}
      />
      {empty && <Examples overview={overview} onAsk={ask} />}
    </div>
  );
}
