import type { ImpactAnswer } from '../../../src/client/client.ts';
import { shellLine, shellLineIn } from '../../../src/model/shell.ts';
import { CopyButton } from '../controls/copy-button.tsx';
import { GraphLink } from '../controls/graph-link.tsx';
import { LongList } from '../controls/long-list.tsx';
import { useService } from '../shell/service.ts';
import { useStored } from '../shell/stored.ts';
import { count, placeAndName } from '../wording.ts';
import { Reasons, Section } from './section.tsx';

function Command({ paths, ready }: { paths: string[]; ready: ImpactAnswer['commands'] }) {
  const [preferred = '', prefer] = useStored(`runner.${useService().repo}`);
  const commands = new Map(
    ready.map((one) => [one.folder === '.' ? one.runner : `${one.runner} in ${one.folder}`, shellLineIn(one)]),
  ).set('paths', shellLine(paths));
  const [first = 'paths'] = commands.keys();
  const runner = commands.has(preferred) ? preferred : first;
  const command = commands.get(runner) ?? '';
  return (
    <div className="command">
      <select aria-label="Test runner" value={runner} onChange={(event) => prefer(event.target.value)}>
        {[...commands.keys()].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <code>{command.slice(0, 300)}</code>
      <CopyButton label="Copy" text={command} />
    </div>
  );
}

export function Tests({ answer: { tests, commands, runAll, untested } }: { answer: ImpactAnswer }) {
  return (
    <>
      <Section title="Tests to run" size={tests.length} none="No test reaches this change.">
        {runAll && <p className="note">No safe selection exists for this change, so every test is listed.</p>}
        <Command ready={commands} paths={tests.map(({ path }) => path)} />
        <LongList rows={tests} first={4}>
          {({ path, names, reasons }) => (
            <>
              <div className="line">
                <GraphLink to={path} />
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
