import { contractsOf } from '../../src/contracts/join.ts';
import { indexed } from '../support/indexed.js';

/** What a repository provides, and each use that finds it as `path key`, with `?` after a guess. */
export async function contractsIn(files, prefix) {
  const { provisions, links } = contractsOf((await indexed(files)).snapshot.graph);
  const sorted = (rows) => [...new Set(rows)].sort();
  const wanted = ({ key }) => prefix.test(key);
  return {
    provided: sorted(provisions.filter(wanted).map(({ key }) => key)),
    used: sorted(
      links.flatMap(({ use, found, sure }) =>
        found.filter(wanted).map(({ key }) => `${use.path} ${key}${sure ? '' : '?'}`),
      ),
    ),
  };
}
