import type { ImpactAnswer } from '../../../src/client/client.ts';
import { LongList } from '../controls/long-list.tsx';
import { count } from '../wording.ts';
import { Section } from './section.tsx';

type Bump = ImpactAnswer['dependencies'][number];

const reachOf = ({ affects, importers }: Bump) =>
  ({
    importers: `reaches ${count(importers.length, 'file')} by import`,
    project: 'may affect every test of its project',
    nothing: 'no test can run it',
  })[affects];

export const Dependencies = ({ bumps }: { bumps: Bump[] }) =>
  bumps.length > 0 && (
    <Section title="Packages" size={bumps.length}>
      <LongList rows={bumps} first={4}>
        {(bump) => (
          <div className="line">
            <code>
              {bump.package} {bump.from ?? 'none'} → {bump.to ?? 'none'}
            </code>
            {bump.major && <span className="tag signature">major</span>}
            <span className="reasons" title={bump.importers.slice(0, 30).join('\n')}>
              {reachOf(bump)}
            </span>
          </div>
        )}
      </LongList>
    </Section>
  );
