/** All that a snapshot says, by name and not by number, so that two indexes of one state can be compared. */
export async function contentsOf(snapshot) {
  const { graph, manifest, commits, terms } = snapshot;
  const idOf = (node) => (node === undefined ? undefined : graph.symbol(node).id);
  const texts = await snapshot.texts(graph.files.map(({ path }) => path));
  const contents = {
    about: { commit: manifest.commit, dirty: manifest.dirty, counts: manifest.counts, warnings: manifest.warnings },
    commits,
  };
  for (const [index, record] of graph.files.entries()) {
    const { path } = record;
    const edge = ({ from, to, receiver, ...rest }) => ({
      ...rest,
      from: idOf(from),
      to: idOf(to),
      receiver: idOf(receiver),
    });
    contents[`file ${path}`] = {
      record,
      text: texts.get(path),
      terms: terms[index].join(),
      symbols: graph.nodesIn(path).map((node) => graph.symbol(node)),
      uses: graph.nodesIn(path).flatMap((node) => graph.edgesFrom(node).map(edge)),
      users: graph.nodesIn(path).flatMap((node) => graph.edgesTo(node).map(edge)),
      unresolved: graph.unresolvedIn(path).map((use) => ({ ...use, from: idOf(use.from), owner: idOf(use.owner) })),
      imports: graph.importsOf(path),
      testCases: graph.testCasesIn(path),
    };
  }
  return contents;
}
