import { isGone, type SymbolEdit } from '../../diff/symbol-edit.ts';
import { conventionsOf } from '../../languages/paths.ts';
import { MODULE, type NodeId } from '../../model/graph.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { FileReading } from '../change/reading.ts';
import { ancestorsOf, descendantsOf, holderOf, inheritedAs, isOpen, memberOf } from '../graph/family.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { untouchedUses } from './altered.ts';
import type { Edits } from './edits.ts';
import { type Site, siteAt, VERBS, type Verdict } from './site.ts';
import { droppedBy, lostIn } from './suspects.ts';

/** Completes "calls NAME, ". Nothing if neither the symbol nor its file is gone. */
export function fateOf({ oldPath, newPath }: FileReading, edit?: SymbolEdit): string | undefined {
  if (edit?.to && edit.name !== MODULE)
    return edit.to.name === edit.name ? `which moved to ${edit.to.path}` : `which is now ${edit.to.name}`;
  if (edit && isGone(edit) && edit.name !== MODULE) return `which is ${edit.kind}`;
  if (newPath !== oldPath) return newPath === undefined ? 'which is deleted' : `which moved to ${newPath}`;
  return edit?.before?.exported && !edit.after?.exported ? 'which is no longer exported' : undefined;
}

/** A member that only goes along with its type. The uses of the type are told in its place. */
export function followsItsType({ symbols }: FileReading, { name, to }: SymbolEdit): boolean {
  const keepsItsName = !to || lastWord(to.name) === lastWord(name);
  return keepsItsName && symbols.some((edit) => edit.name === ownerName(name) && isGone(edit));
}

/** What a gone member means to one of its uses, which now leads to `heir` or nowhere. */
export function memberVerdict(edits: Edits, file: FileReading, edit: SymbolEdit, verb: string, heir?: string) {
  const { graph } = edits;
  if (followsItsType(file, edit) || edit.before?.kind === 'constructor') return undefined;
  const arrives = ({ kind, path, name, to }: SymbolEdit) =>
    heir === (kind === 'added' ? symbolId(path, name) : to && symbolId(to.path, to.name));
  if (heir !== undefined && edits.named(lastWord(edit.name)).some(arrives)) return undefined;
  const [type, node] = [holderOf(graph, file, edit.name), heir === undefined ? undefined : graph.node(heir)];
  const verdict = (more: string, misfit: boolean): Verdict => {
    return { uses: symbolId(edit.path, edit.name), why: `${verb} ${edit.name}, ${fateOf(file, edit)}${more}`, misfit };
  };
  if (heir !== undefined) {
    const base = node === undefined ? undefined : graph.symbol(node);
    if (base?.abstract && type !== undefined && isConcrete(edits, type)) return verdict('', true);
    return base && verdict(`; ${base.name} takes its place`, false);
  }
  const overrode = edit.before?.implicit || (edit.passedOn && type !== undefined && isOpen(graph, type));
  return overrode ? verdict("; an outside base type's may take its place", false) : verdict('', true);
}

const isConcrete = ({ graph }: Edits, type: NodeId) =>
  graph.kindOf(type) !== 'interface' && !graph.symbol(type).abstract;

/** The interfaces that ask for this method, and whose other methods the type has. No line says that it meets them. */
function interfacesMet({ graph }: Edits, type: NodeId, word: string): NodeId[] {
  const hierarchy = hierarchyOf(graph);
  const has = (member: NodeId) =>
    [type, ...ancestorsOf(graph, type)].some(
      (one) => memberOf(graph, one, lastWord(graph.symbol(member).name)) !== undefined,
    );
  return graph.named(word).flatMap((member) => {
    const owner = hierarchy.ownerOf(member);
    if (owner === undefined || graph.kindOf(owner) !== 'interface') return [];
    const { path } = graph.symbol(owner);
    const others = graph.nodesIn(path).filter((other) => other !== member && hierarchy.ownerOf(other) === owner);
    return conventionsOf(graph.file(path)).unnamedInterfaces === 'resolved' && others.every(has) ? owner : [];
  });
}

/** What a gone member breaks besides its resolved uses: its type's duties and its overrides. */
function memberBreaks(edits: Edits, file: FileReading, edit: SymbolEdit): Site[] {
  const { graph } = edits;
  const type = holderOf(graph, file, edit.name);
  if (type === undefined || followsItsType(file, edit)) return [];
  const [word, uses] = [lastWord(edit.name), symbolId(edit.path, edit.name)];
  const lost = `${edit.name}, ${fateOf(file, edit)}`;
  if (edit.before?.kind === 'constructor')
    return untouchedUses(edits, edit, type, `, ${fateOf(file, edit)}`).filter(({ why }) =>
      why.startsWith(VERBS.constructs),
    );

  const namesakes = edits.named(word);
  const stays = (member: NodeId) =>
    !namesakes.some((one) => isGone(one) && symbolId(one.path, one.name) === graph.symbol(member).id);
  const owners = [type, ...ancestorsOf(graph, type)].map((owner) => `${graph.symbol(owner).name}.${word}`);
  if (namesakes.some((one) => owners.includes((one.kind === 'added' ? one : one.to)?.name ?? ''))) return [];
  const inherited = inheritedAs(graph, type, word).filter(stays);
  if (inherited.some((member) => !graph.symbol(member).abstract)) return [];

  const sites: Site[] = [];
  const add = (from: NodeId, why: string, verdict: Partial<Verdict> = {}) =>
    sites.push(siteAt(graph, from, { uses, why, misfit: false, ...verdict }));
  const [duty] = inherited;
  if (duty !== undefined && isConcrete(edits, type))
    add(type, `must implement ${graph.symbol(duty).name}, but had it from ${lost}`, { misfit: true });
  const isUnnamed = conventionsOf(graph.file(file.path)).unnamedInterfaces === 'resolved' && isConcrete(edits, type);
  for (const { name } of isUnnamed ? interfacesMet(edits, type, word).map((met) => graph.symbol(met)) : []) {
    if (!namesakes.some((other) => other.name === `${name}.${word}`))
      add(type, `no longer meets ${name} without ${lost}`, { confidence: 'dispatch' });
  }
  for (const member of descendantsOf(graph, type).flatMap((heir) => memberOf(graph, heir, word) ?? []))
    if (stays(member)) add(member, `overrides ${lost}`);
  return sites;
}

/** What a file's gone names break that no resolver sees. */
export function goneBreaks(edits: Edits, file: FileReading): Site[] {
  const { comparison, oldPath, newPath } = file;
  const gone = lostIn(file).filter(isGone);
  const sites = gone.flatMap((edit) => (ownerName(edit.name) === undefined ? [] : memberBreaks(edits, file, edit)));
  if (!comparison || oldPath === undefined) return sites;
  const { symbols, imports, offered } = comparison.after;
  const bound = new Set(
    [...symbols, ...imports.flatMap(({ names }) => names.map(({ local }) => ({ name: local })))].map(
      ({ name }) => name,
    ),
  );
  const dropped = new Set(droppedBy(file));
  for (const { name, line } of bound.has('*') ? [] : offered) {
    const edit = gone.find((one) => one.name === name);
    if (newPath === undefined || bound.has(name) || !(edit || dropped.has(name))) continue;
    const why = `exports ${name}, ${edit ? fateOf(file, edit) : 'which it no longer imports'}`;
    sites.push(edits.siteAfter(newPath, MODULE, line, { uses: symbolId(oldPath, name), why, misfit: true }));
  }
  return sites;
}
