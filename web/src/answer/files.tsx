import type { ImpactAnswer } from '../../../src/client/client.ts';
import { GraphLink } from '../controls/graph-link.tsx';
import { LongList } from '../controls/long-list.tsx';
import { Reasons, Section } from './section.tsx';

export const Files = ({ files }: { files: ImpactAnswer['files'] }) =>
  files.length > 0 && (
    <Section title="May need an edit too" size={files.length}>
      <LongList rows={files} first={5}>
        {({ path, probability, reasons }) => (
          <>
            <div className="line">
              <GraphLink to={path} />
              <span className="chance" title="The chance that this file needs an edit too">
                <span className="bar">
                  <span style={{ width: `${probability * 100}%` }} />
                </span>
                {Math.round(probability * 100)}%
              </span>
            </div>
            <Reasons reasons={reasons} />
          </>
        )}
      </LongList>
    </Section>
  );
