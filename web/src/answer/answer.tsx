import { memo, useState } from 'react';
import type { ImpactAnswer } from '../../../src/client/client.ts';
import { count } from '../wording.ts';
import { Breaks } from './breaks.tsx';
import { Files } from './files.tsx';
import { Reviewers } from './reviewers.tsx';
import { RiskLabel, Summary } from './summary.tsx';
import { Tests } from './tests.tsx';

const Card = ({ answer, draft }: { answer: ImpactAnswer; draft: boolean }) => (
  <div className="card">
    <Summary answer={answer} draft={draft} />
    <Breaks breaks={answer.breaks} />
    <div className="columns">
      <div>
        <Files title="Likely to need an edit" files={answer.files} none="No other source file stands out." />
        {answer.companions.length > 0 && <Files title="Docs and configuration" files={answer.companions} />}
      </div>
      <div>
        <Tests answer={answer} />
        <Reviewers reviewers={answer.reviewers} />
      </div>
    </div>
  </div>
);

export const Answer = memo(({ answer, draft, folded }: { answer: ImpactAnswer; draft: boolean; folded: boolean }) => {
  const [open, setOpen] = useState(false);
  if (answer.changed.length + answer.tests.length + answer.files.length === 0) {
    return answer.explanation || draft ? null : <p>The change touches nothing in this repository.</p>;
  }
  if (!folded) return <Card answer={answer} draft={draft} />;
  return (
    <details className="folded" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        Full impact <RiskLabel level={answer.risk.level} />
        <span className="faint">
          {count(answer.breaks.length, 'direct use')} · {count(answer.tests.length, 'test file')}
        </span>
      </summary>
      {open && <Card answer={answer} draft={draft} />}
    </details>
  );
});
