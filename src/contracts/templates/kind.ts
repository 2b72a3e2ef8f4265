import { posix } from 'node:path';
import { topic } from '../../model/topics.ts';
import type { Kind, Provision } from '../contract.ts';
import { nameIn, prefixOf } from '../keys.ts';
import { gatherMentions, type Mention } from '../mentions.ts';
import { hasHole, patternOf } from '../spelling.ts';
import { nearest, once } from '../surroundings.ts';

/** The folder from which a framework counts a template's name. */
const ROOT = /^(?:.*?\/)??[\w-]*(?:templates?|views?)\//i;

const belowRoot = (path: string) => (ROOT.test(path) ? path.replace(ROOT, '') : undefined);

/** Every way to write a template's name: from its root or any folder above, and without its extension. */
function namesOf({ key, path }: Provision): string[] {
  if (nameIn(key) !== path) return [nameIn(key)];
  const name = belowRoot(path);
  if (name === undefined) return [path];
  const parts = path.split('/');
  const tails = parts.map((_, at) => parts.slice(at).join('/')).filter((tail) => tail.length >= name.length);
  const stem = name.replace(/\.[^/]*$/, '');
  // Laravel writes dots, and Rails leaves out the underscore of a partial.
  return [...new Set([...tails, stem, stem.replaceAll('/', '.'), stem.replace(/(^|\/)_/, '$1')])];
}

export const templates: Kind<Mention[]> = {
  topic: topic('contracts.templates'),
  gather(files, repository) {
    const { provisions, uses } = gatherMentions(files);
    const pairs = provisions.flatMap((provision) =>
      prefixOf(provision.key) === 'template'
        ? namesOf(provision).map((name) => ({ key: `template:${name}`, provision }))
        : { key: provision.key, provision },
    );
    const byKey = Map.groupBy(pairs, ({ key }) => key);
    const named = (key: string) => byKey.get(key)?.map(({ provision }) => provision);
    const fitting = once((key) => {
      const pattern = patternOf(key, undefined, '[^/]*');
      return [...new Set(pairs.flatMap((pair) => (pattern.test(pair.key) ? pair.provision : [])))];
    });
    return {
      provisions,
      uses,
      match({ key, path, loose }) {
        if (hasHole(key)) return { found: nearest(fitting(key), path, repository), sure: false };
        const beside = () => named(`template:${posix.join(posix.dirname(path), nameIn(key))}`);
        const all = named(key) ?? (prefixOf(key) === 'template' ? beside() : undefined) ?? [];
        const isOwn = (one: Provision) => repository.projectOf(one.path).startsWith(repository.projectOf(path));
        // A test's own filter serves only tests, and another project's `index.html` is not this one's.
        const found = all.filter(
          (one) => (!repository.isTest(one.path) || repository.isTest(path)) && (!loose || isOwn(one)),
        );
        return { found: nearest(found, path, repository), sure: true };
      },
    };
  },
};
