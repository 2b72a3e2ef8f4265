import { hash } from 'node:crypto';
import { dialectOf, languageOf } from '../languages/paths.ts';
import {
  type Definition,
  type Facts,
  FLAG,
  IMPORTED_WORDS,
  type ImportFact,
  IMPORTS,
  LAMBDA,
  PROVIDES,
} from '../model/facts.ts';
import { SIGNATURES } from '../model/outline.ts';
import type { TopicValues } from '../model/topics.ts';
import { type Extraction, memberTerm, type Tables } from './drafts.ts';
import { providedKeys } from './provides.ts';
import { type ReadFile, readSource } from './read-file.ts';
import { readTopics, syntaxOf } from './read-topics.ts';
import { lowerReferences } from './references.ts';
import { signaturesOf } from './signatures.ts';
import { collectSymbols } from './symbols.ts';
import { createTables } from './tables.ts';

export { readTopics };

function lowerImports(extraction: Extraction, tables: Tables): ImportFact[] {
  return [...extraction.imports.values()].map(({ module, node, names, flags, deferred }) => ({
    ...(module && { module: module(tables) }),
    line: extraction.lineAt(node.start),
    names: names.map(({ name, node: at, term }) => [name, extraction.lineAt(at.start), term(tables)]),
    ...(flags & FLAG.erased && { typeOnly: true }),
    ...(flags & FLAG.exported && { reExport: true }),
    ...(deferred && { deferred }),
  }));
}

export function factsOf({ extraction, status, lines }: ReadFile): Facts {
  const symbols = collectSymbols(extraction, lines);
  const tables = createTables(extraction);
  const { definitions, expressions } = tables;

  // What other files can reach is entered first, so it is the same whatever the rest of the file holds.
  tables.idOf(extraction.module);
  const included =
    extraction.language.topLevel === 'includes'
      ? [...extraction.imports.values()].flatMap(({ module }) => module?.(tables) ?? [])
      : [];
  tables.complete();
  const header = {
    ...(extraction.package && { package: extraction.package }),
    ...(extraction.listed && { listed: extraction.listed }),
    ...(included.length > 0 && { included }),
  };
  const surface = hash('sha1', JSON.stringify([header, definitions, expressions]), 'base64url').slice(0, 16);
  const visible = { definitions: definitions.length, expressions: expressions.length };
  const provides = providedKeys(extraction.language, definitions, expressions);

  for (const draft of extraction.drafts) if (draft.symbol) tables.idOf(draft);
  const { references, calls } = lowerReferences(extraction, tables, symbols);
  const imports = lowerImports(extraction, tables);
  tables.complete();
  const { testCases } = extraction;
  return {
    status,
    surface,
    visible,
    provides,
    symbols,
    definitions,
    expressions,
    references,
    calls,
    imports,
    testCases,
    ...header,
  };
}

/** Needs no set-up, in any thread: grammars load on first use. `dialectOf(path)` must be defined. */
export async function extractFacts(path: string, text: string): Promise<Facts> {
  const found = await readSource(path, text, true, (file): Facts => {
    const facts = factsOf(file);
    const imported = [...file.extraction.imports.values()].flatMap(({ source, names }) => [
      source,
      ...names.map(({ name }) => name),
    ]);
    const own = {
      [PROVIDES.name]: facts.provides,
      [SIGNATURES.name]: [...signaturesOf(file.extraction)],
      [IMPORTED_WORDS.name]: [...new Set(imported.join(' ').match(/[\p{L}\d_$-]+/gu))],
    };
    return {
      ...facts,
      topics: readTopics(
        path,
        text,
        facts.status,
        syntaxOf(file, () => facts),
        own,
      ),
    };
  });
  if (!found) throw new Error(`There is no parser for ${path}.`);
  if (!('module' in found)) return found;
  const { status, failure, module } = found;
  const definitions: Definition[] = [{ kind: 'module', name: '', parent: -1, flags: 0, symbol: module.name }];
  const empty = { surface: '', provides: [], expressions: [], references: [], calls: [], imports: [], testCases: [] };
  const visible = { definitions: 1, expressions: 0 };
  return { status, failure, visible, symbols: [module], definitions, ...empty, topics: readTopics(path, text, status) };
}

/**
 * Facts for judging a change, which are never stored. Every imported name and lambda is a reference too, and no
 * reference fails in silence.
 */
export async function outspokenFacts(path: string, text: string): Promise<Facts | undefined> {
  const found = await readSource(path, text, true, (file) => {
    const { references, imports, drafts } = file.extraction;
    for (const reference of references) reference.quiet = false;
    for (const { node, term } of [...imports.values()].flatMap(({ names }) => names))
      references.push({ node, relation: IMPORTS, term });
    for (const { node, kind, name, expected } of file.extraction.language.conventions?.calls?.lambdasImplement
      ? drafts
      : [])
      if (kind === 'function' && !name && expected)
        references.push({ node, relation: 'reads', term: memberTerm(expected, LAMBDA) });
    return factsOf(file);
  });
  return found && 'module' in found ? undefined : found;
}

/** The surface that a text would have without these top-level definitions. */
export async function surfaceWithout(path: string, text: string, names: ReadonlySet<string>): Promise<unknown> {
  return readSource(path, text, true, (file) => {
    const { module } = file.extraction;
    module.members = module.members?.filter(({ name }) => !names.has(name));
    return factsOf(file).surface;
  });
}

/** The topics of a text of any type that is not in the index, such as a file's other version. */
export async function extractTopics(path: string, text: string): Promise<TopicValues | undefined> {
  if (dialectOf(path)) return (await extractFacts(path, text)).topics;
  return readTopics(path, text, languageOf(path) ? 'unsupported' : 'text');
}
