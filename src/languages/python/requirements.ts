import type { Locked, ProjectFile, Requirement } from '../packaging.ts';

/** A name as PyPI compares it. */
export const normalized = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

/** A group, extra or file of this name holds what no test runs. */
export const isForTools = (group: string): boolean =>
  /(?:^|[^a-z])(?:docs?|documentation|lint(?:ers?|ing)?|style|format|typing|mypy|pre-commit|release|publish|gha-update)(?![a-z])/i.test(
    group,
  ) && !/test/i.test(group);

/** `name[extras] >= 1.0 ; marker`. Nothing for a path, a URL or an option. */
export function requirementOf(line: string, group = ''): Requirement | undefined {
  const [, name, extras, range = '', marker] =
    /^\s*([A-Za-z\d][\w.-]*)\s*(\[[^\]]*\])?\s*((?:[<>=!~@(][^;]*)?)(?:;(.*))?$/.exec(line) ?? [];
  if (name === undefined) return undefined;
  const version = range.replace(/[\s()]/g, '').replace(/^==(?=[^,]*$)/, '');
  return {
    name: normalized(name),
    version,
    detail: [extras, marker?.trim()],
    runs: isForTools(group) ? 'never' : 'unasked',
  };
}

/** A file that pip-compile or uv wrote says `# via` which packages need each one, so it is a lockfile too. */
export function readRequirements(text: string, path: string): ProjectFile {
  const found: { requirement: Requirement; notes: string }[] = [];
  const settings: string[] = [];
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    const [code = '', ...comment] = line.split(/(?:^|\s)#/);
    const requirement = requirementOf(code.replace(/\s--hash[= ]\S+/g, ''), path);
    if (requirement) found.push({ requirement, notes: '' });
    else if (code.trim() && !isForTools(path)) settings.push(code.trim());
    const last = found.at(-1);
    if (last && (requirement || /^\s+#/.test(line))) last.notes += ` ${comment.join(' ')}`;
  }
  const idOf = ({ name, version }: Requirement) => `${name} ${version}`;
  const locked = found.map(({ requirement }): Locked => ({ ...requirement, id: idOf(requirement), needs: [] }));
  const byName = Map.groupBy(locked, ({ name }) => name);
  const requires = found.flatMap(({ requirement, notes }) => {
    const words =
      /^\s*via\s(.*)/
        .exec(notes)?.[1]
        ?.replace(/-c \S+/g, '')
        .match(/[^\s,]+/g) ?? [];
    const parents = words.map((word) => byName.get(normalized(word)));
    for (const parent of parents.flat()) parent?.needs.push(idOf(requirement));
    return parents.length === 0 || parents.includes(undefined) ? requirement : [];
  });
  return { requires, locked, settings };
}
