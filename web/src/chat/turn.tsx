import type { ImpactRequest } from '../../../src/client/client.ts';
import { Answer } from '../answer/answer.tsx';
import { AnswerFooter } from '../answer/footer.tsx';
import { Prose } from '../answer/prose.tsx';
import { Icon } from '../controls/icon.tsx';
import { WithCode } from '../controls/with-code.tsx';
import { ProblemNote } from '../shell/states.tsx';
import { count } from '../wording.ts';
import { ChangeChips, EDITS } from './change-chips.tsx';
import type { ToolCall, Turn } from './conversation.ts';

function argumentsOf(input: unknown): string {
  const values = typeof input === 'object' && input ? Object.values(input).flat() : [];
  return values
    .filter((value) => typeof value === 'string')
    .join(', ')
    .slice(0, 200);
}

function ToolCalls({ calls, running }: { calls: ToolCall[]; running: boolean }) {
  return (
    <details className="calls" open={running}>
      <summary>{count(calls.length, 'lookup')}</summary>
      <ul>
        {calls.map(({ id, input, summary, isError }) => (
          <li key={id} className={isError ? 'failed' : undefined}>
            {summary === undefined && running ? (
              <span className="spinner" />
            ) : (
              <Icon name={isError || summary === undefined ? 'close' : 'check'} />
            )}
            <span>
              {isError ? `Nothing found for ${argumentsOf(input) || 'this'}` : (summary ?? argumentsOf(input))}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

interface Props {
  turn: Turn;
  /** Brings back the conversation up to this turn. */
  link: string;
  isLast: boolean;
  onAsk?: (request: ImpactRequest) => void;
}

export function TurnView({ turn, link, isLast, onAsk }: Props) {
  const { request, status, answer, calls, problem } = turn;
  const running = status === 'running';
  const words = status === 'done' ? answer?.explanation : turn.text;
  const asked =
    request.question ?? request.title ?? (request.suppose?.[0] && `What if I ${EDITS[request.suppose[0].edit]}?`);
  return (
    <article className="turn" aria-busy={running}>
      <div className="asked">
        {asked ? (
          <h2>
            <WithCode text={asked} />
          </h2>
        ) : (
          <h2>What does this change affect?</h2>
        )}
        <ChangeChips change={request} />
      </div>
      {calls.length > 0 && <ToolCalls calls={calls} running={running} />}
      {words && <Prose text={words} />}
      {isLast && onAsk && status === 'done' && answer?.choices && (
        <div className="choices" role="group" aria-label="Choices">
          {answer.choices.map(({ name, question }) => (
            <button key={name} onClick={() => onAsk({ question })}>
              <code>{name}</code>
            </button>
          ))}
          {answer.subject && <button onClick={() => onAsk({ question: 'No' })}>Keep the subject</button>}
        </div>
      )}
      <p className={running || status === 'stopped' ? 'progress' : 'unseen'} role="status">
        {running && <span className="spinner" />}
        {running && (answer ? "Investigating. The graph's draft is below." : 'Reading the graph')}
        {status === 'stopped' && `Stopped.${answer ? " The graph's draft is below." : ''}`}
        {status === 'done' && 'Answered.'}
      </p>
      {status === 'stopped' && onAsk && (
        <div className="choices">
          <button onClick={() => onAsk(request)}>Ask again</button>
        </div>
      )}
      {problem && <ProblemNote problem={problem} onRetry={onAsk && (() => onAsk(request))} />}
      {answer && <Answer answer={answer} draft={status !== 'done'} />}
      {answer && !running && <AnswerFooter answer={answer} link={link} saved={status === 'done'} />}
    </article>
  );
}
