import type { ImportFact } from '../model/facts.ts';
import type { ImportRecord } from '../model/graph.ts';
import type { Context } from './context.ts';
import { idOf } from './units.ts';
import type { Values } from './values.ts';

const pathsOf = (values: Values) => values.flatMap((value) => (value.is === 'module' ? value.paths : []));

/** One record for each file of the repository that an import leads to. */
export function importRecords(context: Context, { module, names, ...rest }: ImportFact): ImportRecord[] {
  const unit = context.home;
  const records = new Map<string, ImportRecord>();
  const recordOf = (path: string) => {
    const record = records.get(path) ?? { path, ...rest, names: [] };
    records.set(path, record);
    return record;
  };
  const named = module === undefined ? [] : pathsOf(context.valuesOf(unit, module));
  for (const path of named) recordOf(path);
  for (const [name, line, id] of names) {
    const { targets, others } = context.linkOf(unit, id);
    const modules = pathsOf(others);
    for (const path of modules) recordOf(path);
    if (modules.length > 0 && targets.length === 0) continue;
    const expression = unit.facts.expressions[id];
    const [holder] = expression?.[0] === 'member' ? pathsOf(context.valuesOf(unit, expression[1])) : [];
    const symbols = new Map(targets.map(({ entity }) => [idOf(entity), entity.unit.path]));
    if (symbols.size === 0 && holder !== undefined) recordOf(holder).names.push({ name, line });
    for (const [to, path] of symbols) recordOf(holder ?? path).names.push(to ? { name, line, to } : { name, line });
  }
  const exists = (path: string) => context.lookUp(`exists ${path}`, (files) => files.has(path));
  return [...records.values()].filter(({ path }) => path !== unit.path && exists(path));
}
