import { memo, type ReactNode, useState } from 'react';
import type { ImpactAnswer } from '../../../src/client/client.ts';
import { likelyFiles } from '../../../src/present/answer/triage.ts';
import { prose } from '../../../src/present/escape.ts';
import { count } from '../wording.ts';
import { Breaks } from './breaks.tsx';
import { Dependencies } from './dependencies.tsx';
import { Downstream } from './downstream.tsx';
import { Files } from './files.tsx';
import { Picture } from './picture.tsx';
import { Reviewers } from './reviewers.tsx';
import { Saving } from './saving.tsx';
import { RiskLabel, Summary } from './summary.tsx';
import { Tests } from './tests.tsx';
import { Warnings } from './warnings.tsx';

function Card({ answer, draft }: { answer: ImpactAnswer; draft: boolean }) {
  return (
    <div className="card">
      <Summary answer={answer} draft={draft} />
      <Picture answer={answer} />
      <Breaks breaks={answer.breaks} answer={answer} />
      <Dependencies bumps={answer.dependencies} />
      <div className="columns">
        <div>
          <Tests answer={answer} />
        </div>
        <div>
          <Saving answer={answer} />
          <Files files={likelyFiles(answer)} />
          <Reviewers reviewers={answer.reviewers} />
        </div>
      </div>
      {answer.downstream.map((reached) => (
        <Downstream key={reached.repo} reached={reached} answer={answer} />
      ))}
    </div>
  );
}

function Folded({ answer, children }: { answer: ImpactAnswer; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="folded" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        Full impact {answer.editJudged !== false && <RiskLabel level={answer.risk.level} />}
        <span className="faint">
          {count(answer.breaks.length, 'direct use')} · {count(answer.tests.length, 'test file')}
        </span>
      </summary>
      {open && children}
    </details>
  );
}

export const Answer = memo(({ answer, draft }: { answer: ImpactAnswer; draft: boolean }) => {
  const { explanation, warnings } = answer;
  // The reply to a narrow question has nothing after its words but the warnings that bear on it, as quotes.
  const rest = answer.answer.slice(explanation?.length);
  const narrow = explanation !== undefined && !/^[^>\n]/m.test(rest);
  const pressing = warnings.filter(({ message }) => !narrow || rest.includes(prose(message)));
  const empty = answer.changed.length + answer.tests.length + answer.files.length === 0;
  return (
    <>
      <Warnings warnings={pressing} />
      {empty && !explanation && !draft && <p>No change was found, so nothing breaks and no test needs to run.</p>}
      {!empty && !narrow && <Card answer={answer} draft={draft} />}
      {!empty && narrow && (
        <Folded answer={answer}>
          <Warnings warnings={warnings.filter((warning) => !pressing.includes(warning))} />
          <Card answer={answer} draft={draft} />
        </Folded>
      )}
    </>
  );
});
