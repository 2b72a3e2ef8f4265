import { symbolId } from '../../model/symbol-id.ts';
import { topic } from '../../model/topics.ts';
import { type ContractUse, type Kind, NO_MATCH, type Provision, type Spot } from '../contract.ts';
import { nameIn, prefixOf } from '../keys.ts';

export interface GraphQlFacts {
  /** `User`, `User.posts` with its type, and the argument `User.posts.@first`. `@Query` has the type of that root. */
  declared?: (Spot & { name: string; type?: string })[];
  /** A type and the fields below it, as an operation nests them: `Query.user.posts.title`. */
  selected?: (Spot & { path: string })[];
  resolvers?: (Spot & { path: string; handler?: string })[];
}

export const graphql: Kind<GraphQlFacts> = {
  topic: topic('contracts.graphql'),
  gather(files, repository) {
    const provisions: Provision[] = [];
    const uses: ContractUse[] = [];
    const types = new Map<string, string | undefined>();
    for (const [path, { declared = [], selected = [], resolvers = [] }] of files) {
      const isTest = repository.isTest(path);
      for (const { name, type, ...spot } of isTest ? [] : declared) {
        types.set(name, type);
        if (!name.startsWith('@')) provisions.push({ ...spot, path, key: `graphql:${name}` });
      }
      // A test that brings a schema queries that one.
      for (const { path: name, ...spot } of isTest && declared.length > 0 ? [] : selected)
        uses.push(
          { ...spot, path, key: `graphql:${name}`, relation: 'names' },
          { ...spot, path, key: `handler:${name}`, relation: 'requests', optional: true },
        );
      for (const { path: name, handler, ...spot } of isTest ? [] : resolvers) {
        uses.push({ ...spot, path, key: `graphql:${name}`, relation: 'names' });
        provisions.push({ ...spot, path, key: `handler:${name}`, handlers: [symbolId(path, handler ?? spot.symbol)] });
      }
    }
    const byKey = Map.groupBy(provisions, ({ key }) => key);
    return {
      provisions,
      uses,
      match({ key }) {
        const [root = '', ...steps] = nameIn(key).split('.');
        let name = types.get(`@${root}`) ?? root;
        for (const [at, step] of steps.entries()) {
          const owner = at === 0 || step.startsWith('@') ? name : types.get(name);
          if (owner === undefined) return NO_MATCH;
          name = `${owner}.${step}`;
        }
        return { found: byKey.get(`${prefixOf(key)}:${name}`) ?? [], sure: true };
      },
    };
  },
};
