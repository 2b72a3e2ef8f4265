import { ancestorsOf, folderOf, inFolder } from '../folders.ts';
import type { Files, ProjectScope } from '../language.ts';

export const PROJECT_FILES = /\.csproj$|(^|\/)Directory\.Build\.(props|targets)$/;

/** The namespaces and static types of `<Using Include="…" />` items. One with an alias opens nothing. */
function usingsIn(text = ''): string[] {
  const items = text.replace(/<!--.*?-->/gs, '').match(/<Using\s[^>]*>/g) ?? [];
  return items.flatMap((item) =>
    /\bAlias\s*=/.test(item) ? [] : (/\bInclude\s*=\s*["']([\w.]+)/.exec(item)?.[1] ?? []),
  );
}

/** A file belongs to the nearest project above it. With no project file, the repository is one project. */
export function projectOf(path: string, files: Files): ProjectScope {
  const projectsIn = (folder: string) => files.list(folder).filter((other) => other.endsWith('.csproj'));
  // Listing a folder makes every file below it depend on the listing, so the search stops at the first project.
  const folder = ancestorsOf(folderOf(path)).find((above) => projectsIn(above).length > 0) ?? '';
  const shared = ancestorsOf(folder).flatMap((above) =>
    ['props', 'targets'].map((extension) => inFolder(above, `Directory.Build.${extension}`)),
  );
  return { folder, opens: [...projectsIn(folder), ...shared].flatMap((config) => usingsIn(files.text(config))) };
}
