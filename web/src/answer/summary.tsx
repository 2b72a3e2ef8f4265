import type { ImpactAnswer } from '../../../src/client/client.ts';
import { nameIn } from '../../../src/contracts/keys.ts';
import { MODULE } from '../../../src/model/graph.ts';
import { symbolId } from '../../../src/model/symbol-id.ts';
import { sortBreaks } from '../../../src/present/answer/triage.ts';
import { isKey } from '../../../src/present/view/change-picture.ts';
import { GraphLink } from '../controls/graph-link.tsx';
import { LongList } from '../controls/long-list.tsx';
import { WithCode } from '../controls/with-code.tsx';
import { count, noun, number } from '../wording.ts';

const LEVELS = { low: 'Low', elevated: 'Elevated', high: 'High' };

export const RiskLabel = ({ level }: { level: ImpactAnswer['risk']['level'] }) => (
  <span className={`risk ${level}`}>{LEVELS[level]} risk</span>
);

function Changed({ path, symbol, kind }: ImpactAnswer['changed'][number]) {
  const whole = !symbol || symbol === MODULE;
  const gone = kind === 'removed' || kind === 'renamed' || kind === 'added';
  return (
    <>
      <GraphLink to={whole || gone ? path : symbolId(path, symbol)}>
        <code>{whole ? path : isKey(symbol) ? nameIn(symbol) : symbol}</code>
      </GraphLink>
      {kind !== 'unknown' && !(whole && kind === 'body') && <span className={`tag ${kind}`}>{kind}</span>}
    </>
  );
}

const Unseen = ({ parts }: { parts: ImpactAnswer['unseen'] }) =>
  parts.length > 0 && (
    <div className="note not-followed">
      <div>
        <strong>Not followed</strong>
        <LongList rows={parts} first={2} className="plain">
          {({ path, symbol, why }) => (
            <>
              <code>{symbol === MODULE ? path : symbol}</code>: <WithCode text={why} />
            </>
          )}
        </LongList>
      </div>
    </div>
  );

/** What will break, in one sentence for each repository. The places are listed below. */
const breakage = ({ breaks, downstream }: ImpactAnswer) =>
  [{ repo: undefined, breaks }, ...downstream].flatMap(({ repo, breaks: rows }) => {
    const files = rows.flatMap(({ misfit, file }) => (misfit ? file : []));
    const place = count(new Set(files).size, 'file') + (repo ? ` of ${repo}` : '');
    return files.length > 0 ? `${count(files.length, 'use')} in ${place} will break.` : [];
  });

/** The reasons for the risk, without those that the page tells in full right beside them. */
function reasonsOf(answer: ImpactAnswer): string[] {
  const { risk, unseen, warnings } = answer;
  const broken = risk.signals?.flatMap(({ kind, reason }) =>
    kind === 'misfit' || kind === 'downstream' ? reason : [],
  );
  function shortened(reason: string) {
    if (broken?.includes(reason)) return breakage(answer);
    if (unseen.some(({ why }) => why === reason)) return 'Part of this change could not be followed.';
    return warnings.some(({ message }) => message === reason)
      ? 'The graph is partly blind here; see the warning above.'
      : reason;
  }
  return [...new Set(risk.reasons.flatMap(shortened))];
}

export function Summary({ answer, draft }: { answer: ImpactAnswer; draft: boolean }) {
  const {
    risk,
    changed,
    breaks,
    reached,
    tests,
    reviewers: [reviewer],
    unrecognized,
  } = answer;
  const judged = answer.editJudged !== false;
  const misfits = [answer, ...answer.downstream].flatMap((side) => side.breaks).filter(({ misfit }) => misfit);
  const uses = judged ? sortBreaks(answer).uses : breaks;
  const figures: [number, string][] = [
    misfits.length > 0 ? [misfits.length, 'will break'] : [uses.length, noun(uses.length, 'direct use')],
    [reached.production, `${noun(reached.production, 'symbol')} upstream`],
    [tests.length, noun(tests.length, 'test file')],
  ];
  return (
    <section className={judged ? `summary ${risk.level}` : 'summary'}>
      <div className="verdict">
        <h3>
          {judged ? <RiskLabel level={risk.level} /> : 'What depends on it'}
          {draft && <span className="tag">draft</span>}
        </h3>
        {judged && risk.reasons.length > 0 ? (
          <LongList rows={reasonsOf(answer)} first={4} className="signals">
            {(reason) => <WithCode text={reason} />}
          </LongList>
        ) : (
          <p className="faint">
            {judged ? 'No signal of risk was found.' : 'No edit was given, so there is no risk to judge.'}
          </p>
        )}
      </div>
      <ul className="figures">
        {figures.map(([amount, label]) => (
          <li key={label}>
            <strong>{number(amount)}</strong> {label}
          </li>
        ))}
        {reviewer && (
          <li className="reviewer">
            <strong>{reviewer.name}</strong> to review
          </li>
        )}
      </ul>
      <Unseen parts={answer.unseen} />
      <div className="changed">
        <span className="label">{judged ? 'Changed' : 'About'}</span>
        <LongList rows={changed} first={4} className="inline">
          {(row) => <Changed {...row} />}
        </LongList>
      </div>
      {unrecognized.length > 0 && (
        <p className="faint unrecognized">
          The model named {count(unrecognized.length, 'path')} that the repository does not have:{' '}
          <code>{unrecognized.join(', ')}</code>
        </p>
      )}
    </section>
  );
}
