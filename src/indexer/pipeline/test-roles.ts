import { testRoleOf } from '../../languages/paths.ts';
import type { FileRecord, TestRole } from '../../model/graph.ts';
import { configuredRoles } from '../../runners/roles.ts';
import { isVendored } from '../files/classify.ts';
import { readText } from '../files/read-file.ts';

/** The files whose role under the runners' configuration is not the one in their record, each with the right one; and
 * the files whose text that took. */
export function wrongRoles(root: string, records: readonly FileRecord[]) {
  const own = new Set(records.filter(({ status }) => status !== 'vendored').map(({ path }) => path));
  const texts = new Map<string, string | undefined>();
  const roleOf = configuredRoles({
    paths: [...own].sort(),
    has: (path) => own.has(path),
    role: testRoleOf,
    text(path) {
      if (own.has(path) && !texts.has(path)) texts.set(path, readText(`${root}/${path}`)?.text);
      return texts.get(path);
    },
  });
  const wrong = new Map<string, TestRole | undefined>();
  for (const { path, language, test } of records) {
    const role = language && own.has(path) ? roleOf(path) : isVendored(path) ? undefined : testRoleOf(path);
    if (role !== test) wrong.set(path, role);
  }
  return { wrong, texts: [...texts.keys()] };
}
