import { isTestData } from '../../languages/file-kinds.ts';
import { folderOf } from '../../model/folder-of.ts';
import { MODULE } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { ContractUse, Kind, Provision, Surroundings } from '../contract.ts';
import { nameIn } from '../keys.ts';
import { folded } from '../spelling.ts';
import { nearest } from '../surroundings.ts';
import { migrationFolderOf, type Model, type TableFacts, TABLES } from './facts.ts';
import { replay } from './replay.ts';

type PlacedModel = Model & { path: string };

/** A model uses its table, and a column for each field of its own and of the bases that have no table. */
function modelUses(models: readonly PlacedModel[], repository: Surroundings): ContractUse[] {
  const byName = Map.groupBy(models, ({ symbol }) => lastWord(symbol));
  const basesOf = ({ bases = [], path }: PlacedModel) =>
    bases.flatMap((name) => nearest(byName.get(name) ?? [], path, repository).slice(0, 1));
  return models.flatMap((model): ContractUse[] => {
    const { table, path, symbol, line } = model;
    if (table === undefined) return [];
    const lenders = new Set([model]);
    for (const one of lenders) for (const base of basesOf(one)) if (base.table === undefined) lenders.add(base);
    // An heir of an entity may share that one's table, and then needs none.
    const mapped = basesOf(model).every((base) => base.table === undefined);
    const columns = [...lenders].flatMap((one) =>
      one.fields.map(({ column, ...field }): ContractUse => ({
        ...field,
        path: one.path,
        key: `column:${table}.${column}`.toLowerCase(),
        relation: 'names',
        mapped: true,
      })),
    );
    return [{ path, symbol, line, key: `table:${table}`.toLowerCase(), relation: 'names', mapped }, ...columns];
  });
}

export const tables: Kind<TableFacts> = {
  topic: TABLES,
  gather(files, repository) {
    const isReal = (path: string) => !repository.isTest(path) && !isTestData(path);
    const all = replay([...files].filter(([path, { steps, revision }]) => (steps ?? revision) && isReal(path)));
    const provisions = all
      .flatMap(({ provision, columns }) => [
        provision,
        ...[...columns.values()].map((column) => ({ ...column, partOf: provision.key })),
      ])
      .map((one): Provision => ({ ...one, symbol: MODULE, group: repository.projectOf(one.path) }));
    const byKey = Map.groupBy(provisions, ({ key }) => folded(key));
    const models = [...files].flatMap(([path, facts]) =>
      isReal(path) ? (facts.models ?? []).map((model) => ({ ...model, path })) : [],
    );
    // A test that makes a table of its own queries that one.
    const queries = [...files].flatMap(([path, { references = [], steps }]) =>
      (steps && !isReal(path) ? [] : references).map(({ table, column, ...spot }): ContractUse => ({
        ...spot,
        path,
        key: column === undefined ? `table:${table}` : `column:${table}.${column}`,
        relation: 'names',
        passive: true,
      })),
    );
    const tableOf = (key: string) => folded(`table:${nameIn(key).split('.')[0]}`);
    const mappedUses = modelUses(models, repository);
    /** The folders whose models have their tables here, so that a new model should too. */
    const migrated = new Set(mappedUses.flatMap(({ key, path }) => (byKey.has(tableOf(key)) ? folderOf(path) : [])));
    return {
      provisions,
      uses: [...mappedUses, ...queries],
      match({ key, path }, foreign) {
        const owners = byKey.get(tableOf(key)) ?? [];
        // Seeds belong to the schema beside them, and a service's `users` is not another's.
        const beside = path.endsWith('.sql') ? owners.filter((one) => folderOf(one.path) === folderOf(path)) : [];
        const groups = new Set((foreign ? owners : nearest(owners, path, repository)).map(({ group }) => group));
        const found = (byKey.get(folded(key)) ?? []).filter((one) =>
          beside.length > 0 && !foreign ? folderOf(one.path) === folderOf(path) : groups.has(one.group),
        );
        return { found, sure: true };
      },
      isExpected: ({ key, path }) =>
        key.startsWith('table:') ? migrated.has(folderOf(path)) : byKey.has(tableOf(key)),
      mayProvide: (path) => migrationFolderOf(path) !== undefined || /\.sql$|db\/schema\.rb$/.test(path),
    };
  },
};
