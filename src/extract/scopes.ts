import { hasNamespaces } from '../languages/language.ts';
import { FLAG, holdsMethods, isFunction, isVariable, type NameSpace } from '../model/facts.ts';
import type { Draft, Extraction, Scope } from './drafts.ts';

export const openScope = (parent: Scope | undefined, draft: Draft, block = false): Scope => ({
  parent,
  draft,
  block,
  names: undefined,
});

export function bind(scope: Scope, name: string, draft: Draft): void {
  const drafts = (scope.names ??= new Map<string, Draft[]>()).get(name);
  if (drafts) drafts.push(draft);
  else scope.names.set(name, [draft]);
}

export function enclosing(from: Draft | undefined, test: (draft: Draft) => boolean): Draft | undefined {
  let draft = from;
  while (draft && !test(draft)) draft = draft.parent;
  return draft;
}

/** The type or object that `this` means. An object literal counts only for the functions that are its members. */
export function thisOf(from: Draft): Draft | undefined {
  for (let draft: Draft | undefined = from; draft; draft = draft.parent) {
    if (
      draft.flags & FLAG.attached ||
      (isFunction(draft) && draft.flags & FLAG.member && draft.parent?.kind === 'object')
    ) {
      return draft.parent;
    }
    if (holdsMethods(draft) && draft.kind !== 'object') return draft;
  }
  // By convention, a function with a capital letter is the constructor of its prototype's objects.
  return enclosing(from, ({ kind, name }) => kind === 'function' && /^[A-Z]/.test(name));
}

/** More assignments than this to one name add nothing but work. */
const MAX_REACHING = 12;

/** The assignments that can have run last before this offset, and the definitions that hold throughout. */
function reaching(drafts: Draft[], offset: number): Draft[] {
  const found: Draft[] = [];
  for (let at = drafts.length - 1; at >= 0 && found.length < MAX_REACHING; at--) {
    const draft = drafts[at];
    if (!draft || draft.visibleFrom > offset) continue;
    found.unshift(draft);
    if (isVariable(draft) && offset < draft.sureUntil) {
      const declared = draft.type ? undefined : drafts.slice(0, at).findLast((earlier) => earlier.type);
      return declared && draft.flags & FLAG.assigned ? [declared, ...found] : found;
    }
  }
  return found;
}

const isScriptVariable = (draft: Draft) =>
  isVariable(draft) && (draft.flags & (FLAG.local | FLAG.member)) === FLAG.local;

const definedBefore = (drafts: Draft[], offset: number) =>
  drafts.filter((draft) => draft.node.end <= offset || !(draft.flags & FLAG.member));

/** What a name means by the scopes of its own file. Nothing if the resolver has to decide. */
export function lookUp(
  extraction: Extraction,
  name: string,
  from: Scope,
  offset: number,
  space: NameSpace,
): readonly Draft[] {
  const [{ receiver }, namespaces] = [extraction.language, hasNamespaces(extraction.language)];
  let deferred = false;
  let inMember = false;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    let drafts = scope.names?.get(name);
    // Where other top-level names are global, a script's variables are seen by its own code and its closures alone.
    if (drafts && namespaces && !scope.block && !isFunction(scope.draft) && drafts.some(isScriptVariable)) {
      const own = inMember || space !== 'any' ? [] : drafts.filter(isScriptVariable);
      const found = deferred ? own.slice(0, MAX_REACHING) : reaching(own, offset);
      if (found.length > 0) return found;
      drafts = drafts.filter((draft) => !isScriptVariable(draft));
    }
    if (drafts && !scope.block) {
      const shared = scope.draft.kind === 'module' || scope.draft.kind === 'namespace';
      if (shared && (namespaces || space === 'path' || space === 'macro')) return [];
      if (holdsMethods(scope.draft)) {
        const members = drafts.some((draft) => draft.flags & FLAG.member);
        if (members && receiver === 'implicit' && scope.draft.kind !== 'object') return [];
        if (receiver !== 'parameter' || deferred) drafts = drafts.filter((draft) => !(draft.flags & FLAG.member));
        else drafts = definedBefore(drafts, offset);
      }
    }
    if (drafts && space !== 'any' && space !== 'value') drafts = drafts.filter((draft) => !isVariable(draft));
    if (space === 'path' || space === 'macro') drafts = drafts?.filter(({ kind }) => kind !== 'function');
    if (drafts?.length) {
      if (drafts.length === 1 && (deferred || (drafts[0]?.visibleFrom ?? 0) <= offset)) return drafts;
      const found = deferred ? drafts.slice(0, MAX_REACHING) : reaching(drafts, offset);
      if (found.length > 0) return found;
    }
    if (!scope.block && isFunction(scope.draft)) deferred = true;
    inMember ||= !scope.block && (scope.draft.flags & FLAG.member) !== 0 && scope.draft.kind !== 'namespace';
  }
  return [];
}
