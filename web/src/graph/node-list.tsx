import type { GraphView, ViewNode } from '../../../src/client/client.ts';
import { hrefOf, useRoute } from '../shell/route.ts';
import { count } from '../wording.ts';
import { toneOf } from './tones.ts';

function headingOf({ distance, commits, outside, kind }: ViewNode): string {
  if (distance !== undefined) return distance === 1 ? 'Uses it directly' : `${distance} hops away`;
  if (commits !== undefined) return 'Only changes with it';
  return outside ? 'Outside' : { package: 'Packages', file: 'Files', symbol: 'Symbols' }[kind];
}

function noteOf({ kind, size, members, commits, distance }: ViewNode): string {
  if (commits !== undefined) return count(commits, 'commit');
  if (kind === 'package') return count(size, 'file');
  if (members) return count(members, 'member');
  return distance === undefined ? count(size, 'line') : '';
}

const order = ({ distance, commits, outside, kind, test }: ViewNode) =>
  2 * (distance ?? (commits !== undefined || outside ? 99 : Number(kind !== 'package'))) + Number(test);

const Dot = ({ node }: { node: ViewNode }) => (
  <span className={`dot tone-${toneOf(node)} ${node.test ? 'diamond' : node.members ? 'package' : node.kind}`} />
);

/** The nodes of the view as links, which is also how a keyboard or a screen reader walks the graph. */
export function NodeList({ view, onHover }: { view: GraphView; onHover: (id: string | undefined) => void }) {
  const route = useRoute();
  const guessed = (id: string) => {
    const uses = view.links.filter(({ from, kind }) => from === id && kind === 'uses');
    return route.view === 'impact' && uses.length > 0 && uses.every(({ confidence }) => confidence === 'guessed');
  };
  const listed = [...view.nodes, ...(view.undrawn ?? [])]
    .filter(({ distance }) => distance !== 0)
    .sort((a, b) => order(a) - order(b) || (b.commits ?? 0) - (a.commits ?? 0) || a.label.localeCompare(b.label));
  return [...Map.groupBy(listed, headingOf)].map(([heading, nodes]) => (
    <section key={heading} className="nodes">
      <h2 className="label">{heading}</h2>
      <ul>
        {nodes.map((node) => (
          <li key={node.id}>
            <a
              href={hrefOf({ ...route, at: node.id })}
              title={node.id}
              aria-current={node.id === view.at || undefined}
              onMouseEnter={() => onHover(node.id)}
              onFocus={() => onHover(node.id)}
              onMouseLeave={() => onHover(undefined)}
              onBlur={() => onHover(undefined)}
            >
              <Dot node={node} />
              <span className="name">{node.label}</span>
              {node.test && <span className="unseen">test</span>}
              {guessed(node.id) && <span className="tag guessed">guessed</span>}
              <span className="faint">{noteOf(node)}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  ));
}
