import { lastWord, splitSymbolId } from '../../src/model/symbol-id.ts';

/**
 * Prints how the graph compares with a compiler's rows of path, line, name and defining file. A site is one name on one
 * line. It is found if the graph leads to a symbol of that name in one of the compiler's files, flagged if the graph
 * keeps it as unresolved, wrong if the graph leads only to namesakes, and otherwise lost.
 */
export function compareUses({ graphs, text }, rows, verbose) {
  const [ours, flagged, symbols] = [new Map(), new Set(), new Set()];
  for (const [path, graph] of graphs) {
    for (const { name } of graph.symbols) symbols.add(`${path}#${lastWord(name)}`);
    for (const { line, name } of graph.unresolved) flagged.add(`${path}:${line} ${name}`);
    for (const { line, to } of graph.uses.filter(({ relation }) => relation !== 'overrides')) {
      const site = `${path}:${line} ${lastWord(splitSymbolId(to).name)}`;
      ours.set(site, [...(ours.get(site) ?? []), to]);
    }
  }
  const sites = { found: [], flagged: [], lost: [], wrong: [] };
  for (const [site, meanings] of Map.groupBy(rows, ([path, line, name]) => `${path}:${line} ${name}`)) {
    const [[path, line, name]] = meanings;
    const homes = meanings.map((row) => row[3]).filter((home) => symbols.has(`${home}#${name}`));
    const claimed = ours.get(site) ?? [];
    const right = claimed.some((to) => homes.includes(splitSymbolId(to).path));
    if (!graphs.has(path) || (homes.length === 0 && claimed.length === 0)) continue;
    const verdict = right ? 'found' : claimed.length > 0 ? 'wrong' : flagged.has(site) ? 'flagged' : 'lost';
    sites[verdict].push({ path, line, name, homes, claimed });
  }
  for (const verdict of verbose ? ['flagged', 'lost', 'wrong'] : []) {
    const byName = [...Map.groupBy(sites[verdict], ({ name }) => name)].sort(([, a], [, b]) => b.length - a.length);
    for (const [name, all] of byName.slice(0, 25)) {
      const { path, line, homes, claimed } = all[all.length >> 1];
      const source = text(path).split('\n')[line - 1].trim().slice(0, 100);
      console.log(
        `${verdict} ${name} (${all.length}) ${path}:${line}  ${source}  is in ${homes[0] ?? 'none'} ${claimed[0] ?? ''}`,
      );
    }
  }
  const total = Object.values(sites).flat().length;
  const shares = Object.entries(sites).map(
    ([verdict, { length }]) => `${verdict} ${length} (${((100 * length) / total).toFixed(2)}%)`,
  );
  console.log(`${total} sites: ${shares.join(', ')}`);
}
