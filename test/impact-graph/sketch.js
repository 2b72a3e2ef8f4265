import { buildGraph } from '../support/build-graph.js';

/** A graph from rows `[from, to, relation?, receiver?]` of symbol ids. A capitalised last word is a class. */
export function sketch(rows) {
  const files = new Map();
  function declare(id) {
    const [path, name] = id.split('#');
    if (!files.has(path)) {
      const record = {
        path,
        hash: path,
        lines: 1,
        language: 'python',
        status: 'parsed',
        ...(path.startsWith('test') && { test: 'test' }),
      };
      files.set(path, { record, graph: { symbols: [], uses: [], unresolved: [], imports: [], testCases: [] } });
      declare(`${path}#<module>`);
    }
    const { graph } = files.get(path);
    const kind =
      name === '<module>' ? 'module' : name.includes('.') ? 'method' : /^[A-Z]/.test(name) ? 'class' : 'function';
    if (!graph.symbols.some((symbol) => symbol.name === name))
      graph.symbols.push({ name, kind, line: 1, endLine: 1, exported: true });
    return { graph, name };
  }
  for (const [from, to, relation = 'calls', receiver] of rows) {
    declare(to);
    const { graph, name } = declare(from);
    graph.uses.push({ from: name, to, relation, confidence: 'exact', line: 1, ...(receiver && { receiver }) });
  }
  return buildGraph([...files.values()]);
}

export const times = (count, row) => Array.from({ length: count }, (_, index) => row(index));
