import { type Command, Option } from 'commander';
import { findFile } from '../../search/find-file.ts';
import { requireSymbol } from '../../search/find-symbol.ts';
import { affectedBy, DEPENDENCY_RELATIONS } from '../../present/report/affected.ts';
import { labelOf, LINK_RELATIONS, type LinkRelation } from '../../present/report/graphify-links.ts';
import type { NodeId } from '../../model/graph.ts';
import { wholeNumber } from '../numbers.ts';
import { fromRoot, symbolFromRoot } from '../paths.ts';
import { inert, noteWarnings, print, printJson } from '../print/terminal.ts';
import { type OpenedApp, queryCommand, type QueryOptions, withQuery } from '../query.ts';

/** Takes Graphify's spellings too: a file, `.method()` and `path::name`. */
function startOf(typed: string, { repository: { snapshot }, root }: OpenedApp): NodeId {
  const { graph } = snapshot;
  const file = findFile(graph, fromRoot(typed, root), root);
  const symbol = typed.replace(/^([^:]*[./][^:]*)::\.?/, '$1#').replace(/^\.(?=\w)/, '');
  return (
    (file === undefined ? undefined : graph.nodesIn(file)[0]) ??
    requireSymbol(graph, symbolFromRoot(symbol, root), root)
  );
}

export function addCommands(program: Command): void {
  queryCommand(program, 'affected')
    .description("What depends on a symbol, in Graphify's format.")
    .argument('<symbol>', 'a symbol or a file')
    .option('--depth <count>', 'how far to follow', wholeNumber(1, 100), 2)
    .addOption(new Option('--relation <relation...>', 'follow only these; may be repeated').choices(LINK_RELATIONS))
    .action((symbol: string, options: QueryOptions & { depth: number; relation?: LinkRelation[] }, command: Command) =>
      withQuery(command, async (query) => {
        const {
          snapshot: { graph },
          warnings,
        } = query.repository;
        const { depth, relation: relations = DEPENDENCY_RELATIONS } = options;
        const start = startOf(symbol, query);
        const affected = affectedBy(graph, start, depth, relations).map(({ source, target: _, ...link }) => {
          const { id, path } = graph.symbol(source);
          return { id, label: labelOf(graph, source), file: path, ...link };
        });
        const lines = affected.map(
          (row) => `- ${row.label} [${row.relation}] ${row.file}:L${row.line} (depth ${row.depth})`,
        );
        const head = [
          `Affected nodes for ${labelOf(graph, start)}`,
          `Relations: ${relations.join(', ')}`,
          `Depth: ${depth}`,
        ];
        if (options.json) printJson({ symbol: graph.symbol(start).id, affected, warnings });
        else print(inert([...head, ...(lines.length > 0 ? lines : ['No affected nodes found.'])].join('\n')));
        noteWarnings(warnings);
      }),
    );
}
