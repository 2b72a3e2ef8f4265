import type { TestRole } from '../model/graph.ts';
import { RUNNERS } from './all.ts';
import { folderOf, isWithin, joined, type Project } from './project.ts';
import type { Suite } from './runner.ts';
import { namedBy, reaches, suitesOf } from './suites.ts';

/** A pattern such as `tests/*.py` fits helpers as well as tests, so then the text decides. */
function asksFor({ collects, runner }: Suite, path: string, project: Project): boolean {
  if (!collects?.(path)) return false;
  const fitsAny = collects(joined(folderOf(path), `plain${path.slice(path.lastIndexOf('.'))}`));
  return !fitsAny || runner.holds?.test(project.text(path) ?? '') === true;
}

/**
 * Corrects the role that a source file has by its language's habits, `project.role`, with what the runners' own
 * configuration says. A file stops being a test only if every suite around it shuts it out.
 */
export function configuredRoles(project: Project): (path: string) => TestRole | undefined {
  const { over } = suitesOf(project);
  const byFolder = new Map<string, Suite[]>();
  return (path) => {
    const [usual, folder] = [project.role(path), folderOf(path)];
    if (!byFolder.has(folder)) byFolder.set(folder, over(folder));
    const around = byFolder.get(folder)?.filter(({ runner }) => runner.files.test(path)) ?? [];
    const isSkipped = () => RUNNERS.some((runner) => runner.files.test(path) && runner.skips?.(path, project));
    const wanting = around.filter((suite) => reaches(suite, path) && !suite.runner.skips?.(path, project));
    if (usual !== 'test') return wanting.some((suite) => asksFor(suite, path, project)) ? 'test' : usual;
    if (wanting.length > 0) return usual;
    const refusing = around.filter((suite) => isWithin(path, suite.folder)).map(({ runner }) => runner);
    if (refusing.length === 0) return isSkipped() ? 'support' : usual;
    const named = namedBy(path, project);
    return named && !named.some((runner) => refusing.includes(runner)) ? usual : 'support';
  };
}
