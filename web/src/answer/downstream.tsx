import type { ImpactAnswer } from '../../../src/client/client.ts';
import { Service, useService } from '../shell/service.ts';
import { Breaks } from './breaks.tsx';
import { Reviewers } from './reviewers.tsx';
import { Section } from './section.tsx';
import { TestList } from './tests.tsx';

/** What the change does to another repository. Links and source inside it are that repository's. */
export function Downstream({ reached, answer }: { reached: ImpactAnswer['downstream'][number]; answer: ImpactAnswer }) {
  const { repo, breaks, tests, reviewers } = reached;
  return (
    <Service value={{ ...useService(), repo }}>
      <section className="downstream" aria-label={`In ${repo}`}>
        <h3 className="part">
          In the repository <code>{repo}</code>
        </h3>
        <Breaks breaks={breaks} answer={answer} />
        <div className="columns">
          <Section title="Its tests" size={tests.length} none="None of its tests reaches the change.">
            <TestList tests={tests} />
          </Section>
          <Reviewers reviewers={reviewers} />
        </div>
      </section>
    </Service>
  );
}
