import type { ImpactAnswer, ImpactRequest } from '../../../src/client/client.ts';
import { WithCode } from '../controls/with-code.tsx';
import { EDITS } from './change-chips.tsx';

interface Props {
  subject: NonNullable<ImpactAnswer['subject']>;
  onChange: () => void;
  onAsk?: (request: ImpactRequest) => void;
}

/** What follow-ups are about, and the edits that can be supposed of it. */
export function SubjectBar({ subject: { label, targets }, onChange, onAsk }: Props) {
  const areSymbols = targets.every((target) => target.includes('#'));
  const edits = areSymbols
    ? (['delete', 'rename', 'add_parameter', 'make_async'] as const)
    : (['delete', 'rename'] as const);
  return (
    <div className="subject" role="group" aria-label="Subject">
      <span className="chip" title={label.replaceAll('`', '')}>
        <span>
          About <WithCode text={label} />
        </span>
        <button type="button" className="quiet" aria-label="Change the subject" onClick={onChange}>
          Change
        </button>
      </span>
      {targets.length > 0 && (
        <span className="suppose">
          <span className="faint">What if I</span>
          {edits.map((edit) => (
            <button
              key={edit}
              type="button"
              className="quiet"
              disabled={!onAsk}
              onClick={() => onAsk?.({ suppose: targets.map((target) => ({ target, edit })) })}
            >
              {EDITS[edit]}
            </button>
          ))}
        </span>
      )}
    </div>
  );
}
