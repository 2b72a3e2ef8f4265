import { nearMatches } from '../search/near-matches.ts';
import type { Caller } from '../model/caller.ts';
import { AftershockError } from '../model/errors.ts';
import type { Catalog, Cypher } from '../model/repository.ts';
import { type IndexRules, permitIndex } from './index-permission.ts';

const MOST_NAMES = 20;

export interface Scope {
  /** The catalog as one caller sees it. To them, a repository beyond their reach does not exist. */
  catalog: Catalog;
  /** The repository that a request means. It need not exist: opening it says so. */
  choose(repo: string | undefined): Promise<string>;
  unknown(repo: string): Promise<AftershockError>;
  cypher: () => Cypher;
}

export function scopeOf(whole: Catalog, caller: Caller, rules: IndexRules): Scope {
  const maySee = (name: string) => caller.repos?.includes(name) ?? true;
  const list = async () => (await whole.list()).filter(({ name }) => maySee(name));
  const names = async () => (await list()).map(({ name }) => name);

  async function unknown(repo: string): Promise<AftershockError> {
    const known = await names();
    const near = nearMatches(repo, known, (name) => [name]);
    return new AftershockError(
      'unknown_repo',
      `No repository named ${JSON.stringify(repo)} is indexed. list_repos shows those that are.`,
      {
        suggestions: near.length > 0 ? near : known.slice(0, MOST_NAMES),
      },
    );
  }

  /** The catalog's own error may suggest repositories that this caller cannot see, so it is replaced. */
  async function within<T>(name: string, work: () => Promise<T>): Promise<T> {
    if (!maySee(name)) throw await unknown(name);
    try {
      return await work();
    } catch (error) {
      throw error instanceof AftershockError && error.code === 'unknown_repo' ? await unknown(name) : error;
    }
  }

  return {
    unknown,
    cypher() {
      if (!whole.cypher) {
        throw new AftershockError(
          'neo4j_required',
          'Cypher needs Neo4j, and this store is SQLite. Set NEO4J_URI, and index again.',
        );
      }
      if (!caller.repos) return whole.cypher;
      throw new AftershockError(
        'forbidden',
        'Cypher sees every repository, and this key may read only some. Use a key for all.',
      );
    },
    catalog: {
      list,
      open: (name, options) => within(name, () => whole.open(name, options)),
      manifest: (name) => within(name, () => whole.manifest(name)),
      survey: (name, work) => within(name, () => whole.survey(name, work)),
      drop: (name) => within(name, () => whole.drop(name)),
      index: async (request, options) => whole.index(await permitIndex(request, caller, await list(), rules), options),
    },
    async choose(repo) {
      if (repo !== undefined) return repo;
      const [only, ...others] = await names();
      if (only === undefined) {
        throw new AftershockError(
          'unknown_repo',
          'No repository is indexed yet. Run `aftershock index FOLDER`, or call index_repo.',
        );
      }
      if (others.length === 0) return only;
      throw new AftershockError('repo_required', `${others.length + 1} repositories are served. Name one in repo.`, {
        suggestions: [only, ...others].slice(0, MOST_NAMES),
      });
    },
  };
}
