import type { Snapshot } from '../../model/repository.ts';
import { VERSION } from '../../model/version.ts';
import type { Community } from './communities.ts';
import { labelOf, type GraphifyLink } from './graphify-links.ts';

const SCORES = { EXTRACTED: 1, INFERRED: 0.8, AMBIGUOUS: 0.3 };

function* list<Item>(items: readonly Item[], toRow: (item: Item) => object): Generator<string> {
  for (const [index, item] of items.entries()) yield `${index > 0 ? ',' : ''}\n${JSON.stringify(toRow(item))}`;
}

/** Graphify's graph.json, a row a line, in pieces: whole, a large one would be longer than a string can be. */
export function* graphJson(
  { graph, manifest }: Snapshot,
  links: readonly GraphifyLink[],
  communities: readonly Community[],
): Generator<string> {
  const nodes = communities.flatMap(({ members }, community) =>
    members.map((node) => ({ node, community, hub: members[0] ?? node })),
  );
  yield `{"directed":false,"multigraph":false,"graph":${JSON.stringify({ schema_version: 1, aftershock_version: VERSION })},\n"nodes":[`;
  yield* list(
    nodes.sort((a, b) => a.node - b.node),
    ({ node, community, hub }) => {
      const { id, path, line } = graph.symbol(node);
      const label = labelOf(graph, node);
      return {
        id,
        label,
        norm_label: label.toLowerCase(),
        file_type: 'code',
        source_file: path,
        source_location: `L${line}`,
        community,
        community_name: labelOf(graph, hub),
      };
    },
  );
  yield '],\n"links":[';
  yield* list(links, ({ source, target, relation, confidence, line }) => ({
    source: graph.symbol(source).id,
    target: graph.symbol(target).id,
    relation,
    confidence,
    confidence_score: SCORES[confidence],
    source_file: graph.symbol(relation === 'method' ? target : source).path,
    source_location: `L${line}`,
    weight: 1,
  }));
  yield `],\n"hyperedges":[],"built_at_commit":${JSON.stringify(manifest.commit ?? null)}}\n`;
}
