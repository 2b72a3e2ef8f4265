import type { ImpactAnswer } from '../../../src/client/client.ts';
import { CopyButton } from '../controls/copy-button.tsx';
import { MODES } from '../shell/header.tsx';
import { duration, number } from '../wording.ts';

export function AnswerFooter({ answer, link, saved }: { answer: ImpactAnswer; link: string; saved: boolean }) {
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
      <CopyButton label="Copy link" icon="link" text={link} />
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
