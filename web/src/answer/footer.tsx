import type { ImpactAnswer, ImpactRequest } from '../../../src/client/client.ts';
import { CopyButton } from '../controls/copy-button.tsx';
import { MODES } from '../shell/header.tsx';
import { hrefOf } from '../shell/route.ts';
import { number } from '../wording.ts';

const LONGEST_LINKED_REQUEST = 1500;

/** The thread, and for those who cannot open it the request, where that is short and stands alone. */
function linkTo(answer: ImpactAnswer, request: ImpactRequest, saved: boolean): string {
  const { repo: _repo, thread: _thread, mode: _mode, ...asked } = request;
  const json = JSON.stringify(asked);
  const ask = json.length <= LONGEST_LINKED_REQUEST ? json : undefined;
  return new URL(hrefOf({ repo: answer.repo, thread: saved ? answer.thread : undefined, ask }), location.href).href;
}

const duration = (milliseconds: number) =>
  milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;

export function AnswerFooter({
  answer,
  request,
  saved,
}: {
  answer: ImpactAnswer;
  request: ImpactRequest;
  saved: boolean;
}) {
  const { mode, usage, traceId, commit } = answer;
  const facts = {
    Commit: commit?.slice(0, 12) ?? 'none',
    'Model turns': number(usage.turns),
    Tokens: `${number(usage.inputTokens)} in, ${number(usage.outputTokens)} out`,
    'Trace id': traceId,
  };
  return (
    <div className="after">
      <CopyButton label="Copy as Markdown" text={answer.answer} />
      <CopyButton label="Copy link" icon="link" text={linkTo(answer, request, saved)} />
      {saved && (
        <details>
          <summary>
            {MODES[mode].name} · {duration(usage.latencyMs)}
          </summary>
          <dl>
            {Object.entries(facts).map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </details>
      )}
    </div>
  );
}
