import type { ImpactAnswer } from '../../../src/client/client.ts';
import { shellLineIn } from '../../../src/model/shell.ts';
import { CopyButton } from '../controls/copy-button.tsx';
import { GraphLink } from '../controls/graph-link.tsx';
import { LongList } from '../controls/long-list.tsx';
import { count, placeAndName } from '../wording.ts';
import { Reasons, Section } from './section.tsx';

const EVIDENCE = { recorded: 'recorded', graph: undefined, fallback: 'precaution', rule: 'rule' };

function Command({ command }: { command: ImpactAnswer['commands'][number] }) {
  const line = shellLineIn(command);
  return (
    <>
      <div className="command">
        <code>{line.slice(0, 300)}</code>
        <CopyButton label="Copy" text={line} />
      </div>
      {command.whole && <Reasons reasons={[`It runs the whole suite: ${command.whole}`]} />}
    </>
  );
}

export const TestList = ({ tests }: { tests: ImpactAnswer['tests'] }) => (
  <LongList rows={tests} first={4}>
    {({ path, names, reasons, evidence }) => (
      <>
        <div className="line">
          <GraphLink to={path} />
          {EVIDENCE[evidence] && <span className={`tag ${evidence}`}>{EVIDENCE[evidence]}</span>}
          {names.length > 0 && (
            <span className="faint end" title={names.slice(0, 30).join('\n')}>
              {count(names.length, 'test')}
            </span>
          )}
        </div>
        <Reasons reasons={reasons.slice(0, 1)} />
      </>
    )}
  </LongList>
);

export function Tests({ answer: { tests, commands, runAll, untested } }: { answer: ImpactAnswer }) {
  return (
    <>
      <Section title="Tests to run" size={tests.length} none="No test reaches this change.">
        {runAll && <p className="note">No safe selection exists for this change, so every test is listed.</p>}
        <LongList rows={commands} first={3} className="">
          {(command) => <Command command={command} />}
        </LongList>
        <TestList tests={tests} />
      </Section>
      {untested.length > 0 && (
        <Section title="Reached by no test" size={untested.length}>
          <LongList rows={untested} first={4} className="inline">
            {(id) => (
              <GraphLink to={id}>
                <code>{placeAndName(id)[1]}</code>
              </GraphLink>
            )}
          </LongList>
        </Section>
      )}
    </>
  );
}
