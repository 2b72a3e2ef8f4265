import type { ImpactAnswer } from '../../../src/client/client.ts';
import { LongList } from '../controls/long-list.tsx';
import { Reasons, Section } from './section.tsx';

const initials = (name: string) => (name.match(/(?<!\p{L})\p{L}/gu) ?? ['?']).slice(0, 2).join('');

export const Reviewers = ({ reviewers }: { reviewers: ImpactAnswer['reviewers'] }) => (
  <Section title="Reviewers" size={reviewers.length} none="Neither the history nor CODEOWNERS suggests anyone.">
    <LongList rows={reviewers} first={3} className="rows people">
      {({ name, email, reasons }) => (
        <>
          <span className="avatar" aria-hidden="true">
            {initials(name)}
          </span>
          <div>
            <strong title={email}>{name}</strong>
            <Reasons reasons={reasons} />
          </div>
        </>
      )}
    </LongList>
  </Section>
);
