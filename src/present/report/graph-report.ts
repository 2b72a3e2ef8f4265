import type { Graph } from '../../model/graph.ts';
import type { Repository } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import { cycleThrough, tangles } from '../../navigate/cycles.ts';
import { hotspotsOf } from '../../impact/graph/hotspots.ts';
import { surprisesOf } from '../../impact/graph/surprises.ts';
import { inlineCode as code } from '../escape.ts';
import type { Community } from './communities.ts';
import { labelOf, type GraphifyLink, useLinks } from './graphify-links.ts';

const SHOWN = 10;
const SHOWN_COMMUNITIES = 50;
const THINNEST_COMMUNITY = 3;

const orNone = (lines: string[]) => (lines.length > 0 ? lines : ['- None detected.']);

function importCycles(graph: Graph): string[] {
  const atLoad = (path: string) => graph.importsOf(path).filter(({ typeOnly, deferred }) => !typeOnly && !deferred);
  const imports = new Map(graph.files.map(({ path }) => [path, new Set(atLoad(path).map((record) => record.path))]));
  const groups = tangles(imports);
  const lines = groups.slice(0, SHOWN).map((group) => {
    const cycle = cycleThrough(imports, at(group, 0));
    const more = group.length > cycle.length ? `, among ${group.length} files that all import each other` : '';
    return `- ${cycle.length}-file cycle: ${code([...cycle, cycle[0]].join(' -> '))}${more}`;
  });
  return groups.length > SHOWN ? [...lines, `- And ${groups.length - SHOWN} more.`] : lines;
}

function surprises(graph: Graph): string[] {
  return surprisesOf(graph).flatMap(({ edge: { from, to }, why }) => {
    const link = useLinks(graph, to).find(({ source }) => source === from);
    return [
      `- ${code(labelOf(graph, from))} --${link?.relation}--> ${code(labelOf(graph, to))}  [${link?.confidence}]`,
      `  ${code(graph.symbol(from).path)} → ${code(graph.symbol(to).path)}: ${why}`,
    ];
  });
}

function describeCommunity(graph: Graph, { members, cohesion }: Community, index: number): string[] {
  const labels = members.slice(0, 8).map((node) => code(labelOf(graph, node)));
  const more = members.length > labels.length ? ` (+${members.length - labels.length} more)` : '';
  return [
    '',
    `### Community ${index} - "${labels[0]}"`,
    `Cohesion: ${cohesion.toFixed(2)}`,
    `Nodes (${members.length}): ${labels.join(', ')}${more}`,
  ];
}

/** GRAPH_REPORT.md, with Graphify's sections. It holds no date, so an unchanged graph gives an unchanged file. */
export function graphReport(
  { snapshot: { graph, manifest }, warnings }: Repository,
  links: readonly GraphifyLink[],
  communities: readonly Community[],
): string {
  const shown = communities.filter(({ members }) => members.length >= THINNEST_COMMUNITY).slice(0, SHOWN_COMMUNITIES);
  const share = (confidence: GraphifyLink['confidence']) =>
    `${Math.round((100 * links.filter((link) => link.confidence === confidence).length) / Math.max(1, links.length))}% ${confidence}`;
  const gods = hotspotsOf(graph)
    .slice(0, SHOWN)
    .map(({ node, callers }, rank) => {
      const { name, path } = graph.symbol(node);
      return `${rank + 1}. ${code(name)} - ${callers} edges from distinct callers outside tests, in ${code(path)}`;
    });
  return [
    `# Graph Report - ${code(manifest.name)}`,
    '',
    '## Summary',
    `- ${graph.nodeCount} nodes · ${links.length} edges · ${communities.length} communities`,
    `- Extraction: ${share('EXTRACTED')} · ${share('INFERRED')} · ${share('AMBIGUOUS')}`,
    `- ${manifest.counts.parsed} files parsed · ${manifest.counts.unparsed} with syntax errors · ${manifest.counts.unresolved} uses unresolved`,
    ...warnings.map(({ message }) => `- Warning: ${code(message)}`),
    '',
    '## Graph Freshness',
    manifest.commit
      ? `- Built from commit: \`${manifest.commit.slice(0, 8)}\``
      : '- Built from a folder with no commit.',
    '- Changes that were uncommitted then are in it too. `aftershock report` refreshes it.',
    '',
    '## God Nodes',
    ...orNone(gods),
    '',
    '## Surprising Connections',
    ...orNone(surprises(graph)),
    '',
    '## Import Cycles',
    ...orNone(importCycles(graph)),
    '',
    `## Communities (${communities.length} total, ${shown.length} shown)`,
    ...shown.flatMap((community, index) => describeCommunity(graph, community, index)),
    '',
  ].join('\n');
}
