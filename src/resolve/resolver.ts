import { parsingOf } from '../languages/paths.ts';
import { isType, REFERENCE_SIZE } from '../model/facts.ts';
import type { FileGraph } from '../model/graph.ts';
import { resultOfValue } from './calls.ts';
import { elementsOf } from './containers.ts';
import { Context, type Rules } from './context.ts';
import { evaluate, infer } from './evaluate.ts';
import { importRecords } from './imports.ts';
import { follow } from './links.ts';
import { memberOf } from './members.ts';
import { addOverrides, extendsOutside } from './overrides.ts';
import type { Project } from './project.ts';
import type { ReadKey } from './reads.ts';
import { interpret } from './types.ts';
import { Unit } from './units.ts';
import { UseList } from './use-list.ts';
import { addReference } from './uses.ts';
import { createWorld } from './world.ts';

export interface Resolution {
  graph: FileGraph;
  /** All that the graph depends on besides the file's own text; see `outdatedBy`. */
  reads: ReadKey[];
}

export interface Resolver {
  /** The result does not depend on what was resolved before. The file must have facts. */
  resolve(path: string): Resolution;
}

const RULES: Rules = { follow, evaluate, interpret, infer, memberOf, resultOfValue, elementsOf };

function resolveFile(context: Context): FileGraph {
  const { facts, entities } = context.home;
  const imports = facts.imports.flatMap((fact) => context.attempt([], () => importRecords(context, fact)));
  const list = new UseList();
  for (let at = 0; at < facts.references.length; at += REFERENCE_SIZE) addReference(context, list, at);
  const symbols = new Map(facts.symbols.map((record) => [record.name, record]));
  context.attempt(undefined, () => addOverrides(context, list, symbols));
  for (const entity of entities) {
    const record = isType(entity) ? symbols.get(entity.symbol ?? '') : undefined;
    if (record && context.attempt(true, () => extendsOutside(context, entity)))
      symbols.set(record.name, { ...record, extendsOutside: true });
  }
  return {
    symbols: [...symbols.values()],
    uses: list.uses,
    unresolved: list.unresolved,
    imports,
    testCases: facts.testCases,
    ...(facts.topics && { topics: facts.topics }),
  };
}

/** Good for one state of the project: it remembers the files that it has indexed. */
export function createResolver(project: Project): Resolver {
  const world = createWorld(project);
  return {
    resolve(path) {
      const [language, facts] = [parsingOf(path)?.language, project.facts(path)];
      if (!language || !facts) throw new Error(`${path} cannot be resolved: the project has no facts for it.`);
      const context = new Context(world, RULES, new Unit(path, language, facts));
      return { graph: resolveFile(context), reads: context.allReads() };
    },
  };
}
