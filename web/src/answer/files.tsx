import type { ImpactAnswer } from '../../../src/client/client.ts';
import { GraphLink } from '../controls/graph-link.tsx';
import { LongList } from '../controls/long-list.tsx';
import { Reasons, Section } from './section.tsx';

const percent = (probability: number) => (probability < 0.005 ? '<1%' : `${Math.round(probability * 100)}%`);

export const Files = ({ title, files, none }: { title: string; files: ImpactAnswer['files']; none?: string }) => (
  <Section title={title} size={files.length} none={none}>
    <LongList rows={files} first={none ? 5 : 2}>
      {({ path, probability, reasons }) => (
        <>
          <div className="line">
            <GraphLink to={path} />
            <span className="chance" title="The chance that this file needs an edit too">
              <span className="bar">
                <span style={{ width: `${probability * 100}%` }} />
              </span>
              {percent(probability)}
            </span>
          </div>
          <Reasons reasons={reasons} />
        </>
      )}
    </LongList>
  </Section>
);
