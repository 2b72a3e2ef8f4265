import { isGone } from '../../diff/symbol-edit.ts';
import { stringsIn } from '../../languages/comments.ts';
import { isCommonMember } from '../../languages/common-members.ts';
import { isProse, isTranslation, isTemplate } from '../../languages/file-kinds.ts';
import { familyOf, languageOf } from '../../languages/paths.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { Edits } from '../breaks/edits.ts';
import { fateOf, followsItsType } from '../breaks/gone.ts';
import { lostIn } from '../breaks/suspects.ts';
import type { FileReading, SymbolEdit } from '../change/reading.ts';
import { descendantsOf, holderOf } from '../graph/family.ts';
import { projectsOf } from '../graph/projects.ts';
import { DISTINCTIVE } from '../graph/unresolved.ts';
import type { Mention, Trace } from './trace.ts';

/** A single word is distinctive only as a field's name, from this length on: `telephone`, but not `address`. */
const LONG_WORD = 8;
const MOST_FILES = { distinctive: 200, other: 25 };

const familyAt = (path: string) => familyOf(languageOf(path));

/** Whether code of the same family of languages, outside tests, has a symbol of this name after the change. */
function staysDefined(edits: Edits, word: string, family: string | undefined): boolean {
  const { graph } = edits;
  const counts = (path: string) => familyAt(path) === family && !graph.file(path)?.test;
  const namesakes = edits.named(word);
  const goes = new Set(namesakes.filter(isGone).map(({ path, name }) => symbolId(path, name)));
  return (
    namesakes.some(({ kind, path, to }) => (kind === 'added' || lastWord(to?.name ?? '') === word) && counts(path)) ||
    graph.named(word).some((node) => !goes.has(graph.symbol(node).id) && counts(edits.pathOf(node)))
  );
}

/** Whether another language declares a field's type, or an heir of it, with the same field, as a generated client does. */
function isMirrored({ graph }: Edits, file: FileReading, { name, path }: SymbolEdit): boolean {
  const holder = holderOf(graph, file, name);
  const types = holder === undefined ? [] : [holder, ...descendantsOf(graph, holder)];
  const names = new Set(types.map((type) => `${graph.symbol(type).name}.${lastWord(name)}`));
  return graph
    .named(lastWord(name))
    .map((node) => graph.symbol(node))
    .some((other) => names.has(other.name) && familyAt(other.path) !== familyAt(path));
}

/** Whether the graph knows what the word means on this line: it defines or uses a symbol of that name. */
function isResolved({ graph }: Edits, word: string, { indexed: { file, line } }: Mention): boolean {
  const isHere = (node: number, at: number) => at === line && graph.symbol(node).path === file;
  return graph
    .named(word)
    .some(
      (node) =>
        isHere(node, graph.symbol(node).line) || graph.edgesTo(node).some((edge) => isHere(edge.from, edge.line)),
    );
}

function traceOf(edits: Edits, file: FileReading, edit: SymbolEdit): Trace | undefined {
  const { graph } = edits;
  const [word, family, kind] = [lastWord(edit.name), familyAt(edit.path), edit.before?.kind];
  const isData = kind === 'field' || kind === 'property' || kind === 'variable';
  const isMember = kind === 'field' || kind === 'property' || kind === 'method';
  const isDistinctive = DISTINCTIVE.test(word) || /^[A-Z\d]+_[A-Z\d_]+$/.test(word);
  const isLong = isData && isMember && word.length >= LONG_WORD && !isCommonMember(word);
  const isNested = !isMember && ownerName(edit.name) !== undefined;
  if (!(isDistinctive || isLong) || isNested || edit.before?.implicit || !/^\w+$/.test(word)) return undefined;
  const isLast = !staysDefined(edits, word, family) || (isData && isMember && isMirrored(edits, file, edit));
  if (!isLast && !(isData && isMember && isDistinctive)) return undefined;

  const [uses, lost] = [symbolId(edit.path, edit.name), `${edit.name}, ${fateOf(file, edit)}`];
  const access = new RegExp(String.raw`(?:(?<!\.)\.|->)${word}\b`);
  const meets = projectsOf(graph).meeting(graph.fileIndex(file.path));
  function judge(mention: Mention) {
    const { path, text } = mention;
    const isKin = familyAt(path) === family;
    if (
      (isKin || (!isLast && isTemplate(path))) &&
      isMember &&
      access.test(text) &&
      !stringsIn(text).some((inner) => access.test(inner) && !inner.includes('{'))
    ) {
      const isOpen = meets(graph.fileIndex(mention.indexed.file)) && !isResolved(edits, word, mention);
      return isOpen ? { uses, why: `may use ${lost}`, misfit: false } : undefined;
    }
    const isQuoted = stringsIn(text).some((inner) =>
      isDistinctive ? inner.includes(word) && (isData || !/[\s/]/.test(inner)) : inner === word,
    );
    const isParsed = ['parsed', 'partial'].includes(graph.file(mention.indexed.file)?.status ?? 'text');
    // Among its own kind, the graph has judged all that is not a string. Only data crosses to another language by name.
    const counts = isParsed
      ? isQuoted || (!isKin && isData && isMember)
      : (isDistinctive || !isProse(path)) && !isTranslation(path);
    return isLast && counts ? { uses, why: `still has the name of ${lost}`, misfit: false, textual: true } : undefined;
  }
  return { text: word, mostFiles: isDistinctive && isLast ? MOST_FILES.distinctive : MOST_FILES.other, judge };
}

/** The names of the symbols that a file loses. */
export const nameTraces = (edits: Edits, file: FileReading): Trace[] =>
  lostIn(file).flatMap((edit) => (isGone(edit) && !followsItsType(file, edit) && traceOf(edits, file, edit)) || []);
