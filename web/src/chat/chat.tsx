import { useEffect, useRef, useState } from 'react';
import type { ImpactRequest, Overview } from '../../../src/client/client.ts';
import { useRoute } from '../shell/route.ts';
import { type RepoRow, useService } from '../shell/service.ts';
import { ProblemNote, Waiting } from '../shell/states.tsx';
import { Composer } from './composer.tsx';
import { type Turn, useConversation } from './conversation.ts';
import { linkTo } from './links.ts';
import { TurnView } from './turn.tsx';
import { Examples, Welcome } from './welcome.tsx';

export function Chat({ hidden, overview, row }: { hidden: boolean; overview: Overview; row?: RepoRow }) {
  const { turns, restoring, lost, running, stop, reset, ...conversation } = useConversation();
  const [useModel, setUseModel] = useState(true);
  const ask = (request: ImpactRequest) => conversation.ask({ ...request, mode: useModel ? undefined : 'graph' });
  const { turn: linked } = useRoute();
  const list = useRef<HTMLDivElement>(null);
  const empty = turns.length === 0 && !restoring;

  const { repo } = useService();
  const linkOf = ({ key, answer }: Turn) => {
    const asked = turns.filter((each) => each.key === key || (each.key < key && each.answer));
    return linkTo(
      repo,
      answer,
      asked.map(({ request }) => request),
    );
  };

  // An answer is read from its top, so the linked question, or else the newest, is brought there. The page then holds still.
  useEffect(() => {
    const position = linked ? turns.findIndex(({ answer }) => answer?.traceId === linked) : -1;
    [...(list.current?.querySelectorAll('.turn') ?? [])].at(position)?.scrollIntoView({ block: 'start' });
  }, [turns.at(-1)?.key, linked]);

  return (
    <div className={empty ? 'chat empty' : 'chat'} hidden={hidden}>
      {empty ? (
        <Welcome row={row} />
      ) : (
        <div className="turns" ref={list}>
          {restoring ? <Waiting title="Loading" /> : <h1 className="unseen">Conversation</h1>}
          {turns.map((turn, position) => (
            <TurnView
              key={turn.key}
              turn={turn}
              link={linkOf(turn)}
              isLast={position === turns.length - 1}
              onAsk={running ? undefined : ask}
            />
          ))}
        </div>
      )}
      {empty && lost && <ProblemNote problem={lost} />}
      <Composer
        running={running}
        following={!empty}
        subject={turns.findLast(({ answer }) => answer?.subject)?.answer?.subject}
        model={overview.mode === 'agent' ? { on: useModel, toggle: () => setUseModel(!useModel) } : undefined}
        trunk={overview.trunk}
        onAsk={ask}
        onStop={stop}
        onReset={reset}
      />
      {empty && <Examples overview={overview} onAsk={ask} />}
    </div>
  );
}
