import type { SourceFile } from '../languages/topic-reader.ts';
import { type ContractRelation, MODULE } from '../model/graph.ts';
import type { ContractUse, Gathered, Provision, Spot } from './contract.ts';

/** The stored form of a key that needs no other file to be understood. */
export type Mention =
  | (Omit<Provision, 'path'> & { role: 'provides' })
  | (Omit<ContractUse, 'path' | 'relation'> & { role: ContractRelation });

export function gatherMentions(files: Iterable<[string, readonly Mention[]]>): Gathered {
  const gathered: Gathered = { provisions: [], uses: [] };
  for (const [path, mentions] of files) {
    for (const mention of mentions) {
      if (mention.role === 'provides') gathered.provisions.push({ ...mention, path });
      else gathered.uses.push({ ...mention, path, relation: mention.role });
    }
  }
  return gathered;
}

/** A place in a file that has no symbols. */
export const spotAt = (file: SourceFile, offset: number): Spot => ({ symbol: MODULE, line: file.lineAt(offset) });

/** The first group that took part in a match of several alternatives. */
export const groupOf = (match: RegExpMatchArray): string => match.slice(1).find((group) => group !== undefined) ?? '';

/** The first of the items that have one key. */
export const distinct = <Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] =>
  [...Map.groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
