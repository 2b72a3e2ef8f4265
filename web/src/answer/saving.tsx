import type { ImpactAnswer, Suite } from '../../../src/client/client.ts';
import { GraphLink } from '../controls/graph-link.tsx';
import { LongList } from '../controls/long-list.tsx';
import { useLoad, useService } from '../shell/service.ts';
import { count, duration, number } from '../wording.ts';

const WHY = {
  recorded: 'selected: a recorded run executed the change',
  graph: 'selected: the code leads to the change',
  fallback: 'selected as a precaution, where the graph cannot see',
  rule: 'selected by aftershock.json',
  spared: 'left out: the code leads there, but no recorded run did',
  apart: 'left out: nothing joins them to the change',
};
const DAY_MS = 86_400_000;

function ageOf({ recordedAt, commitsAgo, testFiles, changedSince }: NonNullable<ImpactAnswer['recording']>): string {
  const days = Math.floor((Date.now() - Date.parse(recordedAt)) / DAY_MS);
  const when = days < 1 ? 'less than a day old' : `${count(days, 'day')} old`;
  const commits = commitsAgo ? `, and ${count(commitsAgo, 'commit')} behind` : '';
  const drift = changedSince > 0 ? ` The graph fills in for the ${count(changedSince, 'file')} changed since.` : '';
  return `The recording of ${count(testFiles, 'test file')} is ${when}${commits}.${drift}`;
}

function Shares({ answer: { tests, recording, changed }, suite }: { answer: ImpactAnswer; suite: Suite['tests'] }) {
  const selected = new Set(tests.map(({ path }) => path));
  // A test file that the change removes or renames is in the index, and is no saving.
  const gone = new Set(changed.flatMap(({ path, kind }) => (kind === 'removed' || kind === 'renamed' ? path : [])));
  const left = suite.filter(({ path }) => !selected.has(path) && !gone.has(path));
  const spared = new Set(recording?.leftOut);
  const groups = Object.groupBy(
    [...tests, ...left.map(({ path }) => ({ path, evidence: spared.has(path) ? 'spared' : 'apart' }))],
    ({ evidence }) => evidence,
  );
  const shares = Object.entries(WHY).flatMap(([kind, why]) => {
    const rows = groups[kind];
    return rows ? { kind, why, rows } : [];
  });
  const time = (rows: Suite['tests']) => 1000 * rows.reduce((sum, { seconds = 0 }) => sum + seconds, 0);
  const all = tests.length + left.length;
  if (all === 0) return null;
  return (
    <section className="part saving" aria-label="Saving">
      <h3>Saving</h3>
      <p>
        <strong>
          {number(left.length)} of {count(all, 'test file')}
        </strong>{' '}
        left out{time(left) > 0 && `, which took ${duration(time(left))} of the recorded ${duration(time(suite))}`}.
      </p>
      <div className="shares" aria-hidden="true">
        {shares.map(({ kind, rows }) => (
          <span key={kind} className={`share ${kind}`} style={{ flexGrow: rows.length }} />
        ))}
      </div>
      {shares.map(({ kind, why, rows }) => (
        <details key={kind}>
          <summary>
            <span className={`share ${kind}`} />
            {number(rows.length)} {why}
          </summary>
          <LongList rows={rows} first={8} className="">
            {({ path }) => <GraphLink to={path} />}
          </LongList>
        </details>
      ))}
      <p className="faint">
        {recording ? ageOf(recording) : 'No recording was used. With one (aftershock record), fewer tests need to run.'}
      </p>
    </section>
  );
}

/** The selection against the whole suite: what runs, what is left out, and why. */
export function Saving({ answer }: { answer: ImpactAnswer }) {
  const { client, repo } = useService();
  const { value } = useLoad((signal) => client.suite(repo, { signal }), []);
  return value && <Shares answer={answer} suite={value.tests} />;
}
