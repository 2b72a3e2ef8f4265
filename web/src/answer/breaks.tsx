import { useState } from 'react';
import type { ImpactAnswer } from '../../../src/client/client.ts';
import { MODULE } from '../../../src/model/graph.ts';
import { lastWord, splitSymbolId, symbolId } from '../../../src/model/symbol-id.ts';
import { Doubt } from '../controls/doubt.tsx';
import { Excerpt } from '../controls/excerpt.tsx';
import { GraphLink } from '../controls/graph-link.tsx';
import { LongList } from '../controls/long-list.tsx';
import { WithCode } from '../controls/with-code.tsx';
import { Section } from './section.tsx';

const OPEN_AT_FIRST = 2;

function Break({ row, startsOpen }: { row: ImpactAnswer['breaks'][number]; startsOpen: boolean }) {
  const { file, symbol, line, uses, why, confidence } = row;
  const [open, setOpen] = useState(startsOpen);
  return (
    <>
      <div className="line">
        <GraphLink to={symbol === MODULE ? file : symbolId(file, symbol)}>
          <code>{symbol === MODULE ? 'top level' : symbol}</code>
        </GraphLink>
        {row.misfit && <span className="tag misfit">no longer fits</span>}
        <Doubt confidence={confidence} />
        <span className="reasons">
          <WithCode text={why} />
        </span>
        <button className="quiet site" aria-expanded={open} title="Show the source" onClick={() => setOpen(!open)}>
          <code>
            {file}:{line}
          </code>
        </button>
      </div>
      {open && (
        <Excerpt
          of={{ file, startLine: Math.max(1, line - 1), endLine: line + 1 }}
          line={line}
          word={lastWord(splitSymbolId(uses).name)}
        />
      )}
    </>
  );
}

export const Breaks = ({ breaks }: { breaks: ImpactAnswer['breaks'] }) => (
  <Section title="What can break" size={breaks.length} none="The graph shows no direct use that this change can break.">
    <LongList rows={breaks} first={5} className="rows breaks">
      {(row, at) => <Break key={`${row.file}:${row.line}`} row={row} startsOpen={at < OPEN_AT_FIRST} />}
    </LongList>
  </Section>
);
