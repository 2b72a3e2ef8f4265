import { isGone, type SymbolEdit } from '../../diff/symbol-edit.ts';
import { conventionsOf, isResolverConfig, languageOf } from '../../languages/paths.ts';
import { IMPORTS } from '../../model/facts.ts';
import { type FileGraph, type Graph, MODULE, type Use } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { lastWord, ownerName, splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { whyUnfit } from '../breaks/fit.ts';
import { fateOf, followsItsType } from '../breaks/gone.ts';
import { type Site, VERBS } from '../breaks/site.ts';
import { droppedBy, lostIn } from '../breaks/suspects.ts';
import { resolveAgainst, unmounted } from './mounted.ts';
import type { PackageUsers } from './package-users.ts';
import { type PublishedChange, type Reached, upstreamOf } from './published.ts';

/** Parsing and resolving this many files twice takes a few seconds. */
const MOST_FILES = 500;
/** Each reads every text in the store. */
const MOST_SEARCHES = 20;

type Verdict = Pick<Site, 'why' | 'misfit'>;
const verbOf = ({ relation }: Use) => (relation === IMPORTS ? 'imports' : VERBS[relation]);

/** What became of a use that does not lead to its old target after the change. */
function verdictOnLost(
  change: PublishedChange,
  use: Use,
  id: string,
  was: FileGraph,
  now: FileGraph | undefined,
): Verdict | undefined {
  const { path, name } = splitSymbolId(id);
  const { file = change.files.find(({ oldPath }) => oldPath === path), edit } = change.edits.get(id) ?? {};
  const isMember = ownerName(name) !== undefined;
  if (isMember && !(file && edit && isGone(edit) && !followsItsType(file, edit))) return undefined;
  const later = now?.uses.filter(({ line }) => line === use.line) ?? [];
  const newId = edit?.to && symbolId(edit.to.path, edit.to.name);
  const isHeir = ({ to }: Use) =>
    !was.uses.some((old) => old.line === use.line && old.to === to) &&
    (unmounted(to) === newId || lastWord(splitSymbolId(to).name) === lastWord(name));
  if (later.some(isHeir)) return undefined;
  const fate = (file && fateOf(file, edit)) ?? 'which can no longer be reached this way';
  return {
    why: `${verbOf(use)} ${name === MODULE ? path : name}, ${fate}`,
    misfit: use.relation !== 'overrides' && edit?.before?.kind !== 'constructor',
  };
}

function verdictOnKept({ kind, path, name, before, after }: SymbolEdit, use: Use, user: string): Verdict | undefined {
  if (use.relation === IMPORTS || name === MODULE) return undefined;
  const subject = `${verbOf(use)} ${name}`;
  if (kind !== 'signature') return { why: kind === 'body' ? `${subject}, whose body changed` : subject, misfit: false };
  // A call that did not fit before either is of a kind that arguments do not decide, as under some decorators.
  const problem =
    use.call && before && after && !whyUnfit(use.call, before.signatures) && whyUnfit(use.call, after.signatures);
  if (problem) {
    const tolerated = [path, user].flatMap(
      (one) => conventionsOf({ language: languageOf(one) }).calls?.tolerates ?? [],
    );
    return { why: `${subject} but ${problem.text}`, misfit: !tolerated.some((one) => one === problem.kind) };
  }
  return {
    why: `${subject}, ${after?.promise && !before?.promise ? 'which is now asynchronous' : 'whose signature changed'}`,
    misfit: false,
  };
}

function judge(
  change: PublishedChange,
  graph: Graph,
  path: string,
  was: FileGraph,
  now: FileGraph | undefined,
  reached: Reached,
): void {
  const { ids, bases, held } = upstreamOf(change);
  const kept = new Set(now?.uses.map(({ line, to }) => `${line} ${to}`));
  for (const use of was.uses) {
    const id = unmounted(use.to);
    if (id === undefined) continue;
    const { file, edit } = change.edits.get(id) ?? {};
    const isLost = file?.supposed && edit ? isGone(edit) : now !== undefined && !kept.has(`${use.line} ${use.to}`);
    const verdict = isLost
      ? verdictOnLost(change, use, id, was, file?.supposed ? undefined : now)
      : edit && verdictOnKept(edit, use, path);
    const from = graph.node(symbolId(path, use.from)) ?? graph.node(symbolId(path, MODULE));
    if (verdict)
      reached.sites.push({
        from,
        file: path,
        symbol: use.from,
        line: use.line,
        uses: id,
        confidence: use.confidence,
        ...verdict,
      });
    const runs = ids.has(id) || held.has(id) || (use.relation === 'inherits' && bases.has(id));
    if (from !== undefined && (verdict || (runs && use.relation !== IMPORTS && use.relation !== 'annotates')))
      reached.users.add(from);
  }
  // An import of a module that is gone may take no name that could be missed.
  for (const { path: target, line, names } of now ? was.imports : []) {
    const file = change.files.find(
      ({ oldPath, newPath }) => oldPath === unmounted(target) && oldPath !== undefined && newPath !== oldPath,
    );
    if (!file?.oldPath || names.some(({ to }) => to) || now?.imports.some((other) => other.line === line)) continue;
    const verdict = {
      uses: symbolId(file.oldPath, MODULE),
      why: `imports ${file.oldPath}, ${fateOf(file)}`,
      misfit: true,
    };
    reached.sites.push({
      from: graph.node(symbolId(path, MODULE)),
      file: path,
      symbol: MODULE,
      line,
      confidence: 'exact',
      ...verdict,
    });
  }
}

/** Adds the places in `user` that reach the change through a package that it installs from the provider. */
export async function reachByPackage(
  change: PublishedChange,
  user: Snapshot,
  { importers, languages }: PackageUsers,
  reached: Reached,
): Promise<void> {
  const { provider, files, edits } = change;
  // A file that spells a changed name is the likeliest user, and needs no import to use a member.
  const words = [
    ...new Set([...edits.values()].flatMap(({ edit }) => (edit.name === MODULE ? [] : lastWord(edit.name)))),
  ];
  const spellers = (await Promise.all(words.slice(0, MOST_SEARCHES).map((word) => user.filesContaining(word)))).flat();
  const candidates = [
    ...new Set([...spellers.filter((path) => importers.has(path)), ...spellers, ...importers]),
  ].filter((path) => languages.has(user.graph.file(path)?.language));
  const paths = candidates.slice(0, MOST_FILES);
  if (candidates.length > paths.length) {
    const message = `${candidates.length} files of ${user.manifest.name} may use the change, and only ${MOST_FILES} were checked.`;
    reached.warnings.push({ code: 'downstream_cut', message });
  }
  const losesNames = files.some(
    (file) =>
      file.texts &&
      (file.oldPath !== file.newPath ||
        isResolverConfig(file.path) ||
        lostIn(file).length + droppedBy(file).length > 0 ||
        file.symbols.some(({ name }) => name === MODULE)),
  );
  const before = await resolveAgainst(user, provider, paths, losesNames ? files : []);
  const after = losesNames ? await resolveAgainst(user, provider, paths, files, 'after') : undefined;
  for (const [path, was] of before) judge(change, user.graph, path, was, after?.get(path), reached);
}
