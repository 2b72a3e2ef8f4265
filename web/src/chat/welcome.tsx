import type { ImpactRequest, Overview } from '../../../src/client/client.ts';
import { Logo } from '../controls/icon.tsx';
import { WithCode } from '../controls/with-code.tsx';
import type { RepoRow } from '../shell/service.ts';
import { MODES } from '../shell/header.tsx';
import { useService } from '../shell/service.ts';
import { count } from '../wording.ts';

export function Welcome({ row }: { row?: RepoRow }) {
  const { repo } = useService();
  const facts = row && [
    count(row.counts.files, 'file'),
    count(row.counts.symbols, 'symbol'),
    count(row.counts.commits, 'commit'),
    row.commit && `at ${row.commit.slice(0, 8)}${row.dirty ? ' with local changes' : ''}`,
  ];
  return (
    <div className="welcome">
      <Logo />
      <h1>
        What will your change to <em>{repo}</em> break?
      </h1>
      <p className="faint">{facts?.filter(Boolean).join(' · ')}</p>
    </div>
  );
}

export function Examples({ overview, onAsk }: { overview: Overview; onAsk: (request: ImpactRequest) => void }) {
  const { name, meaning } = MODES[overview.mode];
  return (
    <>
      <ul className="examples" aria-label="Examples">
        {overview.examples.map(({ topic, text, request }) => (
          <li key={topic}>
            <button onClick={() => onAsk(request)}>
              <span className="label">{topic}</span>
              <span>
                <WithCode text={text} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      <p className="faint about">
        <strong>{name}.</strong> {meaning}
      </p>
    </>
  );
}
