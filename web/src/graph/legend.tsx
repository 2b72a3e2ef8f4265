import type { GraphView } from '../../../src/client/client.ts';
import { count, isDoubtful } from '../wording.ts';
import { FARTHEST, toneAt, toneOf } from './tones.ts';

/** Explains only the marks that this view has. */
export function Legend({ view: { nodes, links, hidden }, ofServices }: { view: GraphView; ofServices: boolean }) {
  const distances = [...new Set(nodes.flatMap(({ distance }) => (distance ? Math.min(distance, FARTHEST) : [])))].sort(
    (a, b) => a - b,
  );
  const byKind = (kind: string) =>
    nodes.some(
      (node) => node.kind === kind && !node.test && !node.outside && node.distance === undefined && !node.commits,
    );
  const marks: [shown: boolean, className: string, text: string][] = [
    ...distances.map((distance): [boolean, string, string] => [
      true,
      `dot tone-${toneAt(distance)}`,
      distance === FARTHEST ? `${FARTHEST} or more` : count(distance, 'hop'),
    ]),
    [byKind('package'), 'dot tone-package package', ofServices ? 'service' : 'package'],
    [byKind('file'), 'dot tone-file', 'file'],
    [nodes.some(({ members, outside }) => members && !outside), 'dot tone-symbol package', 'class'],
    [byKind('symbol'), 'dot tone-symbol', 'symbol'],
    [
      nodes.some(({ test }) => test),
      `dot diamond tone-${nodes.some((node) => toneOf(node) === 'test') ? 'test' : 'outside'}`,
      'test',
    ],
    [nodes.some(({ outside }) => outside), 'dot tone-outside', ofServices ? 'other repository' : 'outside'],
    [links.some(({ kind }) => kind === 'co_change'), 'stroke history', 'changes together'],
    [links.some((link) => !link.weak && isDoubtful(link)), 'stroke guessed', 'by dispatch, or guessed'],
  ];
  return (
    <ul className="legend" aria-label="Legend">
      {marks.map(
        ([shown, className, text]) =>
          shown && (
            <li key={text}>
              <span className={className} />
              {text}
            </li>
          ),
      )}
      {links.some(({ weak }) => weak) && <li className="wide-only">Point at a node for its weaker links</li>}
      {hidden.nodes > 0 && <li>{count(hidden.nodes, 'node')} only in the list</li>}
      {hidden.links > 0 && <li>{count(hidden.links, 'link')} not drawn</li>}
    </ul>
  );
}
