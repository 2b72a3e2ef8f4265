import { ifGitFailed } from '../../git/failure.ts';
import { derived } from '../../model/derived.ts';
import type { Repository, Snapshot } from '../../model/repository.ts';
import { CODEOWNERS_PATHS, GITLAB_PIPELINE, type OwnerRule, parseCodeowners, rulesFor } from '../../git/codeowners.ts';

export interface Ownership {
  /** As CODEOWNERS writes it. */
  owner: string;
  /** The changed files that they own, each with the pattern that says so. */
  files: { path: string; pattern: string }[];
}

const indexedRules = derived((_snapshot: Snapshot): { rules?: OwnerRule[] } => ({}));

export async function ownersOf(repository: Repository, paths: readonly string[], base?: string): Promise<Ownership[]> {
  // A change cannot choose its own reviewers by editing the file.
  const editsRules = paths.some((path) => CODEOWNERS_PATHS.includes(path));
  const rules = await rulesAt(
    repository,
    base ?? (editsRules && repository.snapshot.manifest.dirty ? 'HEAD' : undefined),
  );
  const owned = new Map<string, Ownership>();
  for (const path of paths) {
    const patterns = rulesFor(rules, path).flatMap(({ owners, pattern }) =>
      owners.map((owner) => [owner, pattern] as const),
    );
    for (const [owner, pattern] of new Map(patterns)) {
      const ownership = owned.get(owner.toLowerCase()) ?? { owner, files: [] };
      ownership.files.push({ path, pattern });
      owned.set(owner.toLowerCase(), ownership);
    }
  }
  return [...owned.values()];
}

async function rulesAt({ snapshot, checkout }: Repository, base?: string): Promise<OwnerRule[]> {
  const onGitLab = snapshot.graph.file(GITLAB_PIPELINE) !== undefined;
  if (base !== undefined && checkout) {
    const texts = await Promise.all(CODEOWNERS_PATHS.map((path) => checkout.textAt(base, path))).catch(ifGitFailed);
    // A partial clone may lack the base's file. The indexed one is then the best there is.
    const first = texts?.findIndex((text) => text !== undefined);
    if (texts && first !== undefined) return parseCodeowners(texts[first] ?? '', CODEOWNERS_PATHS[first], onGitLab);
  }
  const path = CODEOWNERS_PATHS.find((candidate) => snapshot.graph.file(candidate));
  if (path === undefined) return [];
  // The rules are kept and not the promise, so that a store's passing failure is not kept with them.
  return (indexedRules(snapshot).rules ??= parseCodeowners(
    (await snapshot.texts([path])).get(path) ?? '',
    path,
    onGitLab,
  ));
}
