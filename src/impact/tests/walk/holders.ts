import { remembered, rememberIn } from '../../../model/derive/tables.ts';
import type { Graph, NodeId } from '../../../model/graph.ts';
import { slots } from '../../../model/slots.ts';
import { at } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { holdsLine, signsIn } from './places.ts';

/** Where top-level code puts the functions and objects that it names. */
export const holdersOf = remembered((graph: Graph) => {
  const variablesIn = rememberIn(graph, (file: number) =>
    graph
      .nodesIn(at(graph.files, file).path)
      .flatMap((node) => (['variable', 'field'].includes(graph.kindOf(node)) ? graph.symbol(node) : [])),
  );
  const variablesByLine = rememberIn(graph, (file: number) => {
    const nodes: (NodeId | undefined)[] = slots(at(graph.files, file).lines + 2);
    for (const { node, line, endLine } of variablesIn(file)) nodes.fill(node, line, endLine + 1);
    return nodes;
  });
  const registries = rememberIn(graph, registriesIn);

  function registriesIn(module: NodeId): Map<number, NodeId[]> {
    const loose = graph.unresolvedIn(graph.symbol(module).path);
    const inherited = new Set(loose.flatMap((use) => (use.from === module && use.call && use.owner ? use.line : [])));
    const lines = [...Map.groupBy(graph.edgesFrom(module), ({ line }) => line)].map(([line, edges]) => {
      const called = edges.flatMap(({ relation, to }) => (relation === 'calls' ? graph.kindOf(to) : []));
      const onObject = (inherited.has(line) || called.includes('method')) && !called.includes('function');
      return [line, onObject ? edges.flatMap(({ to }) => (graph.kindOf(to) === 'variable' ? to : [])) : []] as const;
    });
    return new Map(lines);
  }

  function attachedAt(file: number, line: number): NodeId | undefined {
    const { key, texts: [name] = [] } =
      signsIn(graph, file, 'attaches').find((sign) => sign.key !== 'table' && holdsLine(sign, line)) ?? {};
    const node = name === undefined ? undefined : graph.node(symbolId(at(graph.files, file).path, name));
    return node !== undefined && (key === 'mount' || ['function', 'class'].includes(graph.kindOf(node)))
      ? node
      : undefined;
  }

  /** The plain list or map of this file that a line such as `HANDLERS["put"] = put` fills. */
  function tableAt(file: number, line: number): NodeId[] | undefined {
    const signs = signsIn(graph, file, 'attaches').filter(({ key }) => key === 'table');
    const name = signs.find((sign) => holdsLine(sign, line))?.texts?.[0];
    const table = name === undefined ? undefined : variablesIn(file).find((variable) => variable.name === name);
    return table && !holdsLine(table, line) && signs.some((sign) => sign.line === table.line)
      ? [table.node]
      : undefined;
  }

  return {
    /** The symbol whose initial value, or one of whose members, takes in this line of a file's or a class's own code. */
    at(user: NodeId, line: number): NodeId | undefined {
      const kind = graph.kindOf(user);
      if (kind !== 'module' && kind !== 'class') return undefined;
      const file = graph.fileIndexOf(user);
      return variablesByLine(file)[line] ?? attachedAt(file, line);
    },
    /** The variables of a top-level line such as `cli.add(command)`, which calls a method and no function. */
    registriesAt(user: NodeId, line: number): readonly NodeId[] {
      if (graph.kindOf(user) !== 'module' || graph.files[graph.fileIndexOf(user)]?.test) return [];
      return tableAt(graph.fileIndexOf(user), line) ?? registries(user).get(line) ?? [];
    },
  };
});
