import { conventionsOf } from '../../languages/paths.ts';
import type { CallShape, Edge, NodeId } from '../../model/graph.ts';
import type { OutlineSymbol } from '../../model/outline.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { Reading, SymbolEdit } from '../change/reading.ts';
import { callersOf } from '../graph/callers.ts';
import { isBarred, narrowedTo } from './access.ts';
import { argumentProblems, awaitProblem } from './arguments.ts';
import type { Edits } from './edits.ts';
import { compareParameters, type ParameterChange, type Problem, whyUnfit } from './fit.ts';
import { type Site, siteAt, VERBS } from './site.ts';

type Named = Pick<SymbolEdit, 'path' | 'name'>;

/** A symbol whose head has changed. */
interface Altered extends Named {
  edits: Edits;
  node: NodeId;
  before: OutlineSymbol;
  after: OutlineSymbol;
  change: ParameterChange;
  /** The words by which a call may name it. */
  names: string[];
  isNowAsync: boolean;
}

function siteOf({ graph }: Edits, { path, name }: Named, edge: Edge, clause: string, misfit = false): Site {
  const why = `${VERBS[edge.relation]} ${name}${clause}`;
  return siteAt(graph, edge.from, { uses: symbolId(path, name), why, confidence: edge.confidence, misfit }, edge.line);
}

/** A route is no more than its handler's address, so a change to the handler does not break it. */
const usersOf = ({ graph }: Edits, node: NodeId) =>
  callersOf(graph, node).filter(({ from }) => graph.kindOf(from) !== 'contract');

/** The uses of `node` that the change leaves as they are. Those that it edits, its author has seen. */
export const untouchedUses = (edits: Edits, edit: Named, node: NodeId, clause: string): Site[] =>
  usersOf(edits, node)
    .filter(({ from, line }) => from !== node && !edits.touches(edits.pathOf(from), line))
    .map((edge) => siteOf(edits, edit, edge, clause));

/** A call with the wrong number or names of arguments. Where the language lets it run, the body must need them. */
async function countProblem(altered: Altered, path: string, call: CallShape): Promise<Problem | undefined> {
  const { edits, node, after } = altered;
  const unfit = whyUnfit(call, after.signatures);
  if (!unfit) return undefined;
  const home = edits.pathOf(node);
  const tolerated = [path, home].flatMap((one) => conventionsOf(edits.graph.file(one)).calls?.tolerates ?? []);
  if (!tolerated.some((kind) => kind === unfit.kind) || edits.isSupposed(node)) return { ...unfit, proven: true };
  const needed = unfit.kind === 'missing' ? (await edits.callsAfter(home))?.needs.get(after.name) : undefined;
  return { ...unfit, proven: unfit.missing?.some((name) => needed?.includes(name)) === true };
}

/** What only the text of a call shows: where its arguments land, what they are, and whether it is awaited. */
async function textProblems(altered: Altered, { from, line, call }: Edge): Promise<Problem[]> {
  const { edits, node, before, after, change, names, isNowAsync } = altered;
  const rules = conventionsOf(edits.graph.file(edits.pathOf(node))).calls ?? {};
  const [[was, ...overloads], [now, ...others]] = [before.signatures, after.signatures];
  const isComparable = was && now && change.shifted && overloads.length + others.length === 0;
  if (!isNowAsync && !isComparable) return [];
  const path = edits.pathOf(from);
  return (await edits.callsAt(path, line, names)).flatMap((site) => {
    const isEdited = edits.isNew(path, site.text);
    // `Base.method(self, a)` passes one more than the edge counts.
    const isAligned = isEdited || (call ?? site.shape).positional === site.shape.positional;
    const ofArguments = isComparable && isAligned ? argumentProblems(edits, rules, site, [was, now], isEdited) : [];
    return [...ofArguments, (isNowAsync && awaitProblem(rules, site, isEdited)) || []].flat();
  });
}

/** A plain function may have returned a promise all along. Where only promises can be awaited, an old `await` shows it. */
async function becomesAsync({ edits, node, before, after, names }: Omit<Altered, 'isNowAsync'>): Promise<boolean> {
  const promises = conventionsOf(edits.graph.file(edits.pathOf(node))).calls?.promises;
  if (!promises || !after.promise || before.promise) return false;
  for (const { from, line } of promises === 'lazy' ? callersOf(edits.graph, node) : []) {
    const path = edits.pathOf(from);
    const sites = edits.touches(path, line) ? [] : await edits.callsAt(path, line, names);
    if (sites.some(({ result }) => result === 'awaited')) return false;
  }
  return true;
}

const successorOf = (edits: Edits, { node, name, before }: Altered) =>
  edits.file(edits.pathOf(node))?.symbols.find((edit) => {
    const isAlike = edit.after?.head === before.head && edit.after.body === before.body;
    return edit.kind === 'added' && isAlike && ownerName(edit.name) === ownerName(name);
  });

async function breakOfUse(altered: Altered, edge: Edge): Promise<Site | undefined> {
  const { edits, node, before, after, change, names } = altered;
  const path = edits.pathOf(edge.from);
  const site = (clause: string, misfit = false) => siteOf(edits, altered, edge, clause, misfit);
  // A name, or a call through a base type, may well mean another function.
  const isSure = edge.confidence === 'exact' || edge.confidence === 'typed';
  const [touched, later] = [edits.touches(path, edge.line), edits.usesAfter(path, edge.line, names)];
  const access = narrowedTo(before, after);
  if (access && isSure && !(touched && later?.length === 0) && isBarred(edits.graph, access, node, edge.from))
    return site(`, which is now ${access}`, true);
  // A stray assignment keeps a field's old name in the graph after its declaration is renamed.
  const successor = after.late && !before.late && successorOf(edits, altered);
  if (successor && !touched) return site(`, whose declaration is now ${successor.name}`, isSure);
  // A field may share its id with a method.
  if (edge.relation === 'reads' && after.kind === 'method' && !change.same) return undefined;

  const laterCalls = later?.flatMap(({ call }) => call ?? []);
  const calls = laterCalls && (touched || laterCalls.length > 0) ? laterCalls : edge.call ? [edge.call] : [];
  // A call that did not fit before either is of a kind that arguments do not decide, as under some decorators.
  const checked =
    edge.call && !change.same ? calls.filter((call) => touched || !whyUnfit(call, before.signatures)) : [];
  const counted = await Promise.all(checked.map((call) => countProblem(altered, path, call)));
  const problems = [...counted.flatMap((problem) => problem ?? []), ...(await textProblems(altered, edge))];
  const problem = problems.find(({ proven }) => proven) ?? (touched ? undefined : problems[0]);
  if (problem) return site(` but ${problem.text}`, problem.proven && isSure);

  // Of a type whose fields alone have changed, those fields tell the rest.
  if (touched || edge.from === node || (before.head === after.head && after.kind === 'class')) return undefined;
  if (change.lost.length > 0 && calls.length > 0) {
    const mayHaveBound = calls.some((call) => !whyUnfit(call, change.lost));
    return mayHaveBound ? site(', which lost an overload that these arguments fit') : undefined;
  }
  const uncheckable = calls.length === 0 || calls.some((call) => call.spread || whyUnfit(call, after.signatures));
  if (change.same || change.shifted || (change.stricter && uncheckable)) return site(', whose signature changed');
  return !change.stricter && before.body !== after.body ? site(BODY_CHANGED) : undefined;
}

export const BODY_CHANGED = ', whose body changed';

/** The uses that fit the new head no longer, and those that it may break in other ways. */
export async function signatureBreaks(edits: Edits, edit: SymbolEdit, node: NodeId): Promise<Site[]> {
  const { path, name, before, after } = edit;
  if (!before || !after) return [];
  // Callers see the prototype, and only it has the default arguments. Where it changes too, it speaks for both.
  const prototypes = edits.graph.edgesFrom(node).flatMap(({ relation, to }) => (relation === 'defines' ? to : []));
  const namesakes = edits.named(lastWord(name));
  if (namesakes.some((other) => other.kind === 'signature' && prototypes.some((one) => one === other.node))) return [];
  const names = [lastWord(name), ...(after.kind === 'constructor' ? [lastWord(ownerName(name) ?? name), 'super'] : [])];
  const change = compareParameters(before.signatures, after.signatures);
  const altered = { edits, path, name, node, before, after, change, names };
  const isNowAsync = await becomesAsync(altered);
  const sites: Site[] = [];
  for (const edge of usersOf(edits, node)) {
    const site = await breakOfUse({ ...altered, isNowAsync }, edge);
    if (site) sites.push(site);
  }
  return sites;
}

/** The ids of the functions that now refuse a call which they took before. */
export const stricterIn = ({ files }: Reading): string[] =>
  files
    .flatMap(({ symbols }) => symbols)
    .flatMap(({ kind, path, name, before, after }) =>
      kind === 'signature' && before && after && compareParameters(before.signatures, after.signatures).stricter
        ? symbolId(path, name)
        : [],
    );
