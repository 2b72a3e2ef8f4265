import { posix } from 'node:path';
import { MODULE } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { topic } from '../../model/topics.ts';
import { type ContractUse, type Kind, type Match, NO_MATCH } from '../contract.ts';
import { nameIn } from '../keys.ts';
import { distinct, gatherMentions, type Mention } from '../mentions.ts';
import { nearest, once } from '../surroundings.ts';

const MODULE_FILE = /(\/__(init|main)__)?\.(py|java|kt|[cm]?[jt]s|rb)$/;
const isJvm = (path: string) => /\.(java|kt)$/.test(path);

/** Code that configuration names by a dotted path: a console script, a WSGI application, a main class, a handler. */
export const entryPoints: Kind<Mention[]> = {
  topic: topic('contracts.entry-points'),
  namesCode: true,
  gather(files, repository) {
    const { uses } = gatherMentions(files);
    const all = once(() => new Set(repository.paths()));
    const modules = once(() => {
      const found = repository
        .paths()
        .flatMap((path) => (MODULE_FILE.test(path) ? { path, stem: `/${path.replace(MODULE_FILE, '')}` } : []));
      return Map.groupBy(found, ({ stem }) => posix.basename(stem));
    });
    /** The files whose path ends in these parts, and begins where a search for modules can. */
    function modulesAt(parts: readonly string[], from: string) {
      const tail = `/${parts.join('/')}`;
      const fitting = (modules().get(parts.at(-1) ?? '') ?? []).filter(({ path, stem }) => {
        if (!stem.endsWith(tail)) return false;
        const root = stem.slice(1, stem.length - tail.length + 1);
        if (parts.length === 1 || !/\.(py|java|kt)$/.test(path))
          return (
            from.startsWith(root.replace(/\bsrc\/$/, '')) && repository.projectOf(path) === repository.projectOf(from)
          );
        return !all().has(`${root}__init__.py`);
      });
      return nearest(fitting, from, repository);
    }

    function match({ key, path: from }: ContractUse): Match {
      const [module = '', attribute] = nameIn(key).split(':');
      const parts = module.split(/[./$]/);
      for (let length = parts.length; length >= (attribute ? parts.length : 1); length--) {
        const files = modulesAt(parts.slice(0, length), from);
        if (files.length === 0) continue;
        const found = files.flatMap(({ path }) => {
          const symbol = attribute ?? (parts.slice(isJvm(path) ? length - 1 : length).join('.') || MODULE);
          const line = symbol === MODULE ? 1 : repository.symbolsIn(path).find(({ name }) => name === symbol)?.line;
          return line === undefined ? [] : { key, path, symbol, line, alias: true };
        });
        if (found.length > 0) return { found, sure: true };
        // The module may import the name from one beside it.
        const name = attribute ?? parts.slice(length).join('.');
        const [only, other] = repository
          .named(name)
          .filter(
            (symbol) =>
              symbol.name === name &&
              files.some(({ path }) => !isJvm(path) && symbol.path.startsWith(posix.dirname(path))),
          );
        return only && !other
          ? { found: [{ key, path: only.path, symbol: name, line: only.line, alias: true }], sure: false }
          : NO_MATCH;
      }
      return NO_MATCH;
    }
    const provisions = distinct(
      uses.flatMap((use) => match(use).found),
      ({ path, key }) => symbolId(path, key),
    );
    return { provisions, uses, match };
  },
};
