import { useState } from 'react';
import type { ImpactAnswer } from '../../../src/client/client.ts';
import { MODULE } from '../../../src/model/graph.ts';
import { lastWord, splitSymbolId, symbolId } from '../../../src/model/symbol-id.ts';
import { sortBreaks } from '../../../src/present/answer/triage.ts';
import { Doubt } from '../controls/doubt.tsx';
import { Excerpt } from '../controls/excerpt.tsx';
import { GraphLink } from '../controls/graph-link.tsx';
import { LongList } from '../controls/long-list.tsx';
import { LongName } from '../controls/long-name.tsx';
import { WithCode } from '../controls/with-code.tsx';
import { count } from '../wording.ts';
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
        {!row.textual && <Doubt confidence={confidence} />}
        <button className="quiet site" aria-expanded={open} title="Show the source" onClick={() => setOpen(!open)}>
          <code>
            <LongName text={`${file}:${line}`} />
          </code>
        </button>
        <span className="reasons">
          <WithCode text={why} />
        </span>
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

type Rows = ImpactAnswer['breaks'];

const List = ({ rows, open = 0, first = 5 }: { rows: Rows; open?: number; first?: number }) => (
  <LongList rows={rows} first={first} className="rows breaks">
    {(row, at) => <Break key={`${row.file}:${row.line}`} row={row} startsOpen={at < open} />}
  </LongList>
);

/** What needs action is in view. A use that still fits is folded away, unless uses are all that was asked about. */
export function Breaks({ breaks, answer: { changed, editJudged } }: { breaks: Rows; answer: ImpactAnswer }) {
  const { willBreak: misfits, sameName: doubtful, uses: fitting } = sortBreaks({ breaks, changed });
  if (editJudged === false) {
    return (
      <Section title="Used by" size={breaks.length} none="The graph shows no direct use of this.">
        <List rows={breaks} open={OPEN_AT_FIRST} />
      </Section>
    );
  }
  return (
    <>
      {(misfits.length > 0 || doubtful.length === 0) && (
        <Section title="Will break" size={misfits.length} none="No use was found that no longer fits.">
          <List rows={misfits} open={OPEN_AT_FIRST} />
        </Section>
      )}
      {doubtful.length > 0 && (
        <Section title="May break" size={doubtful.length}>
          <List rows={doubtful} first={3} open={misfits.length > 0 ? 0 : OPEN_AT_FIRST} />
        </Section>
      )}
      {fitting.length > 0 && (
        <details className="part aside">
          <summary>
            Uses what changed{' '}
            <span className="size">
              {count(fitting.length, 'place')} in {count(new Set(fitting.map(({ file }) => file)).size, 'file')}
            </span>
          </summary>
          <List rows={fitting} />
        </details>
      )}
    </>
  );
}
