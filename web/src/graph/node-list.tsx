import type { ReactNode } from 'react';
import type { GraphView, ViewNode } from '../../../src/client/client.ts';
import { splitSymbolId } from '../../../src/model/symbol-id.ts';
import { Doubt } from '../controls/doubt.tsx';
import { LongList } from '../controls/long-list.tsx';
import { hrefOf, useRoute } from '../shell/route.ts';
import { count, isDoubtful, number, placeAndName } from '../wording.ts';
import { toneOf } from './tones.ts';

const FIRST_ROWS = 60;

type OnHover = (id: string | undefined) => void;

interface Group {
  heading: string;
  nodes: ViewNode[];
  remark?: ReactNode;
  note?: (node: ViewNode) => string;
}

function headingOf(node: ViewNode): string {
  const { distance, outside, kind } = node;
  if (distance === 1) return isDoubtful(node) ? 'May use it' : 'Uses it directly';
  if (distance !== undefined) return `${distance} hops away`;
  return outside ? 'Also linked' : { package: 'Packages', file: 'Files', symbol: 'Symbols' }[kind];
}

function sizeOf({ kind, size, members, distance, lines }: ViewNode): string {
  if (lines) return lines.length > 1 ? count(lines.length, 'use') : `line ${lines.join()}`;
  if (kind === 'package') return count(size, 'file');
  if (members) return count(members, 'member');
  return distance === undefined ? count(size, 'line') : '';
}

const order = (node: ViewNode) =>
  4 * (node.distance ?? (node.outside ? 99 : Number(node.kind !== 'package'))) +
  2 * Number(node.distance === 1 && isDoubtful(node)) +
  Number(node.test);

function historyGroup({ file, commits, files }: NonNullable<GraphView['history']>): Group {
  return {
    heading: `Changes with ${placeAndName(file)[1]}`,
    nodes: files,
    remark: `Of the ${count(commits, 'commit')} to the whole file.`,
    note: (node) => `${node.distance ? 'reaches it · ' : ''}${count(node.commits ?? 0, 'commit')}`,
  };
}

function groupsOf(view: GraphView): Group[] {
  const { usedBy = [], uses = [], history, undrawn = [] } = view;
  const around = [
    { heading: 'Used by', nodes: usedBy },
    { heading: 'Uses', nodes: uses },
  ];
  const told = new Set([...usedBy, ...uses].flatMap(({ id }) => [id, splitSymbolId(id).path]));
  // A folder of the impact picture stands for files, and the list has those.
  const listed = [...view.nodes, ...undrawn]
    .filter(({ distance, kind, commits }) => (distance ? kind !== 'package' : distance !== 0 && commits === undefined))
    .filter(({ id, outside }) => !outside || !told.has(id))
    .sort((a, b) => order(a) - order(b) || a.label.localeCompare(b.label));
  const held = [...Map.groupBy(listed, headingOf)].map(([heading, nodes]) => ({ heading, nodes }));
  const isMember = view.source && !view.nodes.some(({ id, members }) => id === view.at && members);
  return [...(isMember ? [...around, ...held] : [...held, ...around]), ...(history ? [historyGroup(history)] : [])];
}

function Row({ node, view, note, onHover }: { node: ViewNode; view: GraphView; note: string; onHover: OnHover }) {
  const route = useRoute();
  const { path } = splitSymbolId(node.id);
  const elsewhere = path !== '' && path !== (splitSymbolId(view.at).path || view.at);
  // A symbol of another file may be drawn as that file.
  const point = () => onHover(view.nodes.some(({ id }) => id === node.id) ? node.id : path);
  return (
    <a
      href={hrefOf({ ...route, at: node.id })}
      title={node.id}
      aria-current={node.id === view.at || undefined}
      // The second click of a double click would land on a row of the next level.
      onClick={(event) => event.detail > 1 && event.preventDefault()}
      onPointerMove={(event) => event.pointerType === 'mouse' && point()}
      onFocus={point}
      onPointerLeave={() => onHover(undefined)}
      onBlur={() => onHover(undefined)}
    >
      <span className={`dot tone-${toneOf(node)} ${node.test ? 'diamond' : node.members ? 'package' : node.kind}`} />
      <span className="name">
        {node.label}
        {elsewhere && node.lines && <small>{path}</small>}
      </span>
      {node.test && <span className="unseen">test</span>}
      <Doubt confidence={node.confidence} />
      <span className="faint">{note}</span>
    </a>
  );
}

/** All that the view knows, drawn or not, as links. It is also how a keyboard or a screen reader walks the graph. */
export const NodeList = ({ view, onHover }: { view: GraphView; onHover: OnHover }) =>
  groupsOf(view).map(
    ({ heading, nodes, remark, note = sizeOf }) =>
      nodes.length > 0 && (
        <section key={`${view.at} ${heading}`} className="nodes" aria-label={heading}>
          <h2 className="label">
            {heading} <span className="size">{number(nodes.length)}</span>
          </h2>
          {remark && <p className="faint">{remark}</p>}
          <LongList rows={nodes} first={FIRST_ROWS} step={500} className="">
            {(node) => <Row node={node} view={view} note={note(node)} onHover={onHover} />}
          </LongList>
        </section>
      ),
  );
