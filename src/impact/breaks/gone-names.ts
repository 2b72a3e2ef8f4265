import { posix } from 'node:path';
import type { Outline } from '../../extract/outline.ts';
import { type FileImport, type Graph, MODULE, type Relation } from '../../model/graph.ts';
import { splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { folderOf } from '../../model/folder-of.ts';
import { callersOf } from '../graph/callers.ts';
import { type Gone, handsOn } from './gone.ts';
import { type Edits, type Site, verbOf } from './sites.ts';

/** Languages in which a name is seen in its whole folder, and those in which the file that holds it does not matter. */
const BY_FOLDER = /\.(?:go|java)$/;
const BY_PROJECT = /\.(?:c|cc|cpp|cxx|cs|rb|php)$/;

/** A Java package spans source sets: `src/main/java/shop` and `src/test/java/shop` are one. */
const packageOf = (path: string) => folderOf(path).replace(/(?<=^|\/)src\/\w+\/java\//, '');

const takes = (gone: Gone, { path }: FileImport, entry: FileImport['names'][number]) =>
  entry.name === gone.name && path === gone.path
    ? true
    : entry.to === undefined
      ? entry.name === gone.name
      : entry.to === gone.target;
const takesAll = ({ names }: FileImport) => names.length === 0 || names.some(({ name }) => name === '*');

/** The import may give the file itself, on which any of its names can then be looked up. */
const takesModule = (record: FileImport) =>
  takesAll(record) ||
  record.names.some(({ name, to }) => to === undefined || name === 'default' || splitSymbolId(to).name === MODULE);

/** The file that offered the name, and all that hand it on. */
function carriersOf(graph: Graph, gone: Gone): Set<string> {
  const carriers = new Set([gone.file.path]);
  for (const path of carriers) {
    for (const record of graph.importersOf(path)) {
      const named = record.names.some((entry) => takes(gone, record, entry));
      const star = takesAll(record) && (record.reExport === true || record.names.length > 0);
      if (handsOn(record.importer, record) && (named || star)) carriers.add(record.importer);
    }
  }
  return carriers;
}

/** Whether an import line of the old text is there after the change, taking `name` from the same place. */
export function importSurvives(edits: Edits, record: FileImport, name?: string): boolean {
  const file = edits.pending(record.importer);
  if (!file?.comparison) return true;
  const { before, after } = file.comparison;
  const source = before.imports.find(({ line, endLine }) => line <= record.line && record.line <= endLine)?.source;
  if (source === undefined) return file.comparison.kept[record.line - 1] !== -1;
  // A relative import between two files that move together still leads to the same file.
  const moved = edits.file(record.path)?.newPath;
  if (moved !== undefined && moved !== record.path && file.newPath !== undefined && source.startsWith('.')) {
    const [was, now] = [posix.relative(record.importer, record.path), posix.relative(file.newPath, moved)];
    if (was === now) return false;
  }
  return after.imports.some(
    (entry) => entry.source === source && (name === undefined || entry.names.some((taken) => taken.name === name)),
  );
}

/** With the index before the change: whether a file can still get at the name afterwards. */
function accessAfter(edits: Edits, gone: Gone, carriers: ReadonlySet<string>) {
  const known = new Map<string, boolean>();
  const rebinds = (path: string, outside: boolean): boolean => {
    const comparison = edits.pending(path)?.comparison;
    if (!comparison) return false;
    const old = new Set(
      comparison.before.imports.flatMap(({ source, names }) => names.map(({ name }) => `${source} ${name}`)),
    );
    const imported = comparison.after.imports.some(
      (entry) =>
        (!outside || handsOn(path, entry)) &&
        entry.names.some(
          ({ name, local }) =>
            !old.has(`${entry.source} ${name}`) &&
            (local === gone.name || (local === '*' && gone.to?.name === gone.name)),
        ),
    );
    return imported || (path !== gone.path && comparison.after.symbols.some(({ name }) => name === gone.name));
  };

  function has(path: string, outside: boolean): boolean {
    const key = `${outside} ${path}`;
    if (!known.has(key)) known.set(key, false).set(key, rebinds(path, outside) || inherits(path, outside));
    return known.get(key) === true;
  }

  function inherits(path: string, outside: boolean): boolean {
    const arrived = gone.to?.name === gone.name ? gone.to.path : undefined;
    if (
      arrived !== undefined &&
      (BY_PROJECT.test(path) || (BY_FOLDER.test(path) && packageOf(arrived) === packageOf(gone.path)))
    ) {
      return true;
    }
    if (path === gone.path) return gone.onlyOutside && !outside;
    const records = edits.graph.importsOf(path);
    const named = records.filter((record) => record.names.some((entry) => takes(gone, record, entry)));
    // Where only a re-export is lost, the file that defines the name keeps it, and so do those that import that file.
    const home = splitSymbolId(gone.target).path;
    const viaHome = named.length === 0 && records.some((record) => record.path === home && takesModule(record));
    if (home !== gone.path && (path === home || viaHome)) return true;
    const routes = (named.length > 0 ? named : records.filter(takesModule)).filter((record) =>
      carriers.has(record.path),
    );
    if (routes.length === 0) {
      const newPath = edits.file(path)?.newPath;
      const movedAlong = arrived !== undefined && newPath !== undefined && folderOf(newPath) === folderOf(arrived);
      return movedAlong || named.length > 0 || gone.target !== symbolId(gone.path, gone.name);
    }
    // Behind a star, another file of the barrel may now offer the name.
    if (
      named.length === 0 &&
      records.some((record) => takesAll(record) && handsOn(path, record) && record.path === arrived)
    )
      return true;
    return routes.some((record) => {
      const name = record.names.find((entry) => takes(gone, record, entry))?.name;
      if (importSurvives(edits, record, name)) return has(record.path, true);
      const after = edits.pending(path)?.comparison?.after;
      const names = after?.imports.flatMap((entry) => entry.names) ?? [];
      return (
        name === undefined ||
        names.some((entry) => entry.name === name || (entry.name === gone.to?.name && entry.local !== entry.name))
      );
    });
  }
  return has;
}

/** The imports and uses of a top-level name that are left without it. */
export function goneNameBreaks(edits: Edits, gone: Gone): Site[] {
  const { graph } = edits;
  const pending = gone.file.comparison?.indexed === 'before';
  const carriers = carriersOf(graph, gone);
  const has = accessAfter(edits, gone, carriers);
  const sites: Site[] = [];
  const add = (
    from: number | undefined,
    line: number,
    relation?: Relation | 'exports',
    confidence: Site['confidence'] = 'exact',
  ) => {
    const why = `${relation === undefined ? 'imports' : relation === 'exports' ? relation : verbOf(relation)} ${gone.name}, ${gone.clause}`;
    if (from !== undefined)
      sites.push({ from, line, uses: symbolId(gone.path, gone.name), why, confidence, misfit: true });
  };

  for (const record of [...carriers].flatMap((path) => graph.importersOf(path))) {
    for (const entry of record.names.filter((one) => takes(gone, record, one))) {
      const broken = pending
        ? importSurvives(edits, record, entry.name) && !has(record.path, true)
        : entry.to === undefined || (gone.onlyOutside && entry.to === gone.target);
      if (broken) add(graph.node(symbolId(record.importer, MODULE)), entry.line);
    }
  }

  const listedAt =
    gone.onlyOutside && gone.target === symbolId(gone.path, gone.name)
      ? undefined
      : gone.file.comparison?.listed.get(gone.name);
  const isBound = ({ imports }: Outline) =>
    imports.some(({ names }) => names.some(({ local }) => local === gone.name || local === '*'));
  if (listedAt !== undefined && gone.file.comparison && !isBound(gone.file.comparison.after)) {
    add(graph.node(symbolId(gone.file.path, MODULE)), listedAt, 'exports');
  }

  const node = pending || gone.onlyOutside ? graph.node(gone.target) : undefined;
  for (const { from, line, relation, confidence } of node === undefined ? [] : callersOf(graph, node)) {
    const path = edits.pathOf(from);
    if (pending ? has(path, false) : path === gone.file.path) continue;
    // Where the name stood bare, `other.name` on the new line is a namesake.
    const isBare = () =>
      path === gone.path ||
      graph.importsOf(path).some((record) => record.names.some((entry) => takes(gone, record, entry)));
    // A type's members may use it without its name, and their lines may live on in another type.
    const isInside = path === gone.path && graph.symbol(from).name.startsWith(`${gone.name}.`);
    const later = isInside || edits.touches(from, line) ? edits.usesAfter(from, line, [gone.name]) : undefined;
    if (later?.every(({ member }) => member && isBare())) continue;
    add(from, line, relation, confidence);
  }
  if (pending) return sites;

  for (const { from, line, relation, owner, member } of graph.unresolvedNamed(gone.name)) {
    const path = edits.pathOf(from);
    const beside = (other: string) =>
      other === gone.path ||
      BY_PROJECT.test(other) ||
      (BY_FOLDER.test(other) && packageOf(other) === packageOf(gone.path));
    const sought =
      owner === undefined
        ? !member && (beside(path) || graph.importsOf(path).some((record) => carriers.has(record.path)))
        : (graph.kindOf(owner) === 'module' || path.endsWith('.rb')) &&
          (carriers.has(edits.pathOf(owner)) || beside(edits.pathOf(owner)));
    if (sought) add(from, line, relation);
  }
  return sites;
}
