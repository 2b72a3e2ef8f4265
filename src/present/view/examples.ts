import type { Graph, NodeId } from '../../model/graph.ts';
import type { Repository, Snapshot } from '../../model/repository.ts';
import { calleesOf } from '../../impact/graph/callers.ts';
import { findSymbols } from '../../search/find-symbol.ts';
import { hotspotsOf } from '../../impact/graph/hotspots.ts';
import type { Overview } from './shapes.ts';

type Example = Overview['examples'][number];

const RECENT_COMMITS = 200;
const CHAIN_LENGTH = 4;

const isProduction = (graph: Graph, path: string) => graph.file(path)?.status === 'parsed' && !graph.file(path)?.test;
const isCallable = (graph: Graph, node: NodeId) => graph.kindOf(node) === 'function' || graph.kindOf(node) === 'method';
const ask = (topic: string, question: string): Example => ({ topic, text: question, request: { question } });

/** A symbol's name where that is enough to find it, else its id. */
function quoted(graph: Graph, node: NodeId): string {
  const { id, name } = graph.symbol(node);
  return `\`${findSymbols(graph, name).length === 1 ? name : id}\``;
}

function busiestFile({ graph, commits }: Snapshot): string | undefined {
  const changed = commits.slice(0, RECENT_COMMITS).flatMap(({ changes }) => changes.map(({ path }) => path));
  const counts = Map.groupBy(
    changed.filter((path) => isProduction(graph, path)),
    (path) => path,
  );
  const size = (path: string) => graph.nodesIn(path).length;
  const [busiest] = [...counts].sort(
    ([a, left], [b, right]) => right.length * Math.log(size(b)) - left.length * Math.log(size(a)),
  );
  return busiest?.[0] ?? graph.files.find(({ path }) => isProduction(graph, path))?.path;
}

/** The end of a chain of calls from `start` that leaves its file, if there is one. */
function farCallee(graph: Graph, start: NodeId): NodeId | undefined {
  const seen = new Set([start]);
  let level = [start];
  for (let depth = 0; depth < CHAIN_LENGTH; depth++) {
    const calls = level
      .flatMap((node) => calleesOf(graph, node))
      .filter((edge) => edge.relation === 'calls' && edge.confidence !== 'guessed');
    level = [...new Set(calls.map(({ to }) => to))].filter((node) => !seen.has(node));
    for (const node of level) seen.add(node);
  }
  const { path } = graph.symbol(start);
  return level.find((node) => graph.symbol(node).path !== path && isProduction(graph, graph.symbol(node).path));
}

/** Questions that this repository has good answers to. */
export function examplesOf({ snapshot, checkout }: Repository): Example[] {
  const { graph, commits, manifest } = snapshot;
  const spots = hotspotsOf(graph).map(({ node }) => node);
  const callables = spots.filter((node) => isCallable(graph, node));
  const [first, second] = callables;
  const type = spots.find((node) => graph.kindOf(node) === 'class' || graph.kindOf(node) === 'interface');
  const file = busiestFile(snapshot);
  const commit = commits
    .slice(0, Math.min(RECENT_COMMITS, commits.length - 1))
    .find(({ changes }) => changes.length <= 12 && changes.some(({ path }) => isProduction(graph, path)));
  const chain = callables
    .values()
    .take(40)
    .map((from) => ({ from, to: farCallee(graph, from) }))
    .find(({ to }) => to !== undefined);

  const examples = [
    checkout &&
      manifest.dirty &&
      manifest.commit && {
        topic: 'Your work',
        text: 'What do the uncommitted changes break?',
        request: { base: 'HEAD' },
      },
    first !== undefined && ask('What breaks', `What breaks if ${quoted(graph, first)} changes?`),
    checkout &&
      commit && {
        topic: 'A recent commit',
        text: commit.title,
        request: {
          base: `${commit.sha.slice(0, 12)}^`,
          head: commit.sha.slice(0, 12),
          title: commit.title.slice(0, 4096),
        },
      },
    type !== undefined && ask('Tests', `Which tests cover ${quoted(graph, type)}?`),
    file !== undefined && commits.length > 0 && ask('Reviewers', `Who should review \`${file}\`?`),
    chain?.to !== undefined &&
      ask('Call chains', `How does ${quoted(graph, chain.from)} reach ${quoted(graph, chain.to)}?`),
    second !== undefined && ask('Callers', `Who calls ${quoted(graph, second)}?`),
    file !== undefined && {
      topic: 'A whole file',
      text: `What goes with a change to \`${file}\`?`,
      request: { files: [file] },
    },
  ];
  return examples.filter((example) => typeof example === 'object').slice(0, 6);
}
