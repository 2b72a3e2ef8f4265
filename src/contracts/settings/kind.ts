import { posix } from 'node:path';
import { languageOf } from '../../languages/paths.ts';
import { topic } from '../../model/topics.ts';
import type { ContractUse, Kind, Provision } from '../contract.ts';
import { prefixOf } from '../keys.ts';
import { gatherMentions, type Mention } from '../mentions.ts';
import { folded } from '../spelling.ts';
import { nearest, once } from '../surroundings.ts';

/** Something outside the repository sets these, wherever it runs. */
const AMBIENT =
  /^(PATH|HOME|USER|PWD|SHELL|TERM|LANG|TZ|CI|TMPDIR|HOSTNAME|NODE_ENV|PYTHON\w+|GITHUB_(TOKEN|ENV|OUTPUT|SHA|REF\w*))$/;

const WORKFLOW = /^\..*\.ya?ml$/;
const COMPOSE = /(^|\/)(docker-)?compose[\w.-]*\.ya?ml$/;

export const isVariable = (name: string): boolean => /^[A-Z][A-Z\d_]+$/.test(name) && !AMBIENT.test(name);
export const isDotenv = (path: string): boolean =>
  /(^|\/)(\.env(rc|[.-][\w.-]+)?|[\w-]+\.env)$/.test(path) && !languageOf(path);

/** Spring binds `max-size`, `maxSize` and `max_size` alike, and .NET ignores case. */
const normal = (key: string) => (prefixOf(key) === 'config' ? folded(key) : key);
const serviceName = (name: string) => folded(name).replace(/(service|svc)$/, '');

export const settings: Kind<Mention[]> = {
  topic: topic('contracts.settings'),
  gather(files, repository) {
    const { provisions, uses } = gatherMentions(files);
    const byKey = Map.groupBy(provisions, ({ key }) => normal(key));
    const services = once(() => {
      const folders = new Set([...files.keys()].map((path) => repository.projectOf(path).replace(/\bsrc\/$/, '')));
      return Map.groupBy(folders, (folder) => serviceName(posix.basename(folder)));
    });
    /** A deployment that is named after a project sets variables for that one alone. */
    const scopesOf = ({ path, group }: Provision) =>
      (group && services().get(serviceName(group))) ||
      (/\.ya?ml$/.test(path) ? [''] : [repository.projectOf(path).replace(/\btests?\/$/, '')]);

    function reaches(provision: Provision, use: ContractUse): boolean {
      // What a manifest fills in comes from a `.env` file, or from a workflow: its own, or one that starts compose.
      if (use.passive && !isDotenv(provision.path)) {
        if (!WORKFLOW.test(provision.path)) return false;
        return provision.path === use.path ? provision.line !== use.line : COMPOSE.test(use.path);
      }
      return scopesOf(provision).some((scope) => use.path.startsWith(scope));
    }
    return {
      provisions,
      uses,
      match(use) {
        const all = byKey.get(normal(use.key)) ?? [];
        const isVariableUse = prefixOf(use.key) === 'env';
        return {
          found: isVariableUse ? all.filter((one) => reaches(one, use)) : nearest(all, use.path, repository),
          sure: true,
        };
      },
    };
  },
};
