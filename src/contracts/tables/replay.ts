import { folderOf } from '../../model/folder-of.ts';
import type { Provision } from '../contract.ts';
import { folded } from '../spelling.ts';
import { migrationFolderOf, type Step, type TableFacts } from './facts.ts';

export interface Table {
  provision: Provision;
  /** By their folded names. */
  columns: Map<string, Provision>;
}

/** The tables of one sequence of migrations, or of the schema files of one folder, by every folded name they have had. */
type Schema = Map<string, Table>;

const byNumber = new Intl.Collator('en', { numeric: true });

/** By their numbers, except that a revision comes after those that it names. */
function inOrder(files: readonly [string, TableFacts][]): [string, TableFacts][] {
  const sorted = files.toSorted(([a], [b]) => byNumber.compare(a.replace('__', '.0 '), b.replace('__', '.0 ')));
  const byId = new Map(sorted.map((file) => [file[1].revision?.id, file]));
  const [seen, ordered] = [new Set<unknown>(), new Set<[string, TableFacts]>()];
  const pending = sorted.toReversed();
  for (let file = pending.pop(); file; file = pending.pop()) {
    const earlier = (file[1].revision?.after ?? []).flatMap((id) =>
      seen.has(byId.get(id)) ? [] : [byId.get(id)].filter((one) => one !== undefined),
    );
    seen.add(file);
    if (earlier.length > 0) pending.push(file, ...earlier);
    else ordered.add(file);
  }
  return [...ordered];
}

function apply(schema: Schema, path: string, { does, table: name, column, to, ...spot }: Step): void {
  const table = schema.get(folded(name));
  const at = (key: string, old?: Provision): Provision => ({
    key: key.toLowerCase(),
    path,
    ...spot,
    formerly: old?.key,
  });
  if (column === undefined && does === 'add') {
    if (!table) schema.set(folded(name), { provision: at(`table:${name}`), columns: new Map() });
  } else if (!table) return;
  else if (column !== undefined) {
    const prefix = table.provision.key.replace('table:', 'column:');
    const old = table.columns.get(folded(column));
    if (does === 'add') return void table.columns.set(folded(column), old ?? at(`${prefix}.${column}`));
    if (!old || (does === 'rename' && !to)) return;
    table.columns.delete(folded(column));
    if (to) table.columns.set(folded(to), at(`${prefix}.${to}`, old));
  } else if (does === 'drop') {
    for (const [key, same] of schema) if (same === table) schema.delete(key);
  } else if (to) {
    table.provision = at(`table:${to}`, table.provision);
    for (const [key, old] of table.columns)
      table.columns.set(key, at(`column:${to}${old.key.slice(old.key.lastIndexOf('.'))}`, old));
    // Django goes on calling a table by its model, whatever `db_table` says.
    if (!path.endsWith('.py')) schema.delete(folded(name));
    schema.set(folded(to), table);
  }
}

/** The tables that are left when every schema file and migration has run. */
export function replay(files: readonly [string, TableFacts][]): Table[] {
  const groups = Map.groupBy(files, ([path]) => migrationFolderOf(path) ?? folderOf(path));
  const isLate = (folder: string) => Number(migrationFolderOf(folder) !== undefined);
  const schemas: Schema[] = [];
  for (const [, members] of [...groups].sort(([a], [b]) => isLate(a) - isLate(b))) {
    const own: Schema = new Map();
    for (const [path, { steps = [] }] of inOrder(members))
      for (const step of steps) {
        // A migration may alter a table that a schema file made.
        const isOwn = own.has(folded(step.table)) || (step.column === undefined && step.does !== 'rename');
        for (const schema of isOwn ? [own] : schemas) apply(schema, path, step);
      }
    schemas.push(own);
  }
  return schemas.flatMap((schema) => [...new Set(schema.values())]);
}
