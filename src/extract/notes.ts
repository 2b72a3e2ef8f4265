import { FLAG } from '../model/facts.ts';
import { RELATIONS, SYMBOL_MARKS } from '../model/graph.ts';
import { Notes, type Role, type SyntaxNode } from './drafts.ts';
import { interned } from './interned.ts';
import type { Capture } from './query/match.ts';

export const MARK = {
  scope: 1 << 0,
  branch: 1 << 1,
  wrapper: 1 << 2,
  prefix: 1 << 3,
  ignore: 1 << 4,
  /** A change to it changes no behaviour of the symbol around it: a docstring, an import. */
  inert: 1 << 5,
  type: 1 << 6,
  /** It names a definition or a member, so it is no reference of its own. */
  claimed: 1 << 7,
  /** It lies in a type's list of bases, where the type's own members are not visible. */
  heading: 1 << 8,
  quiet: 1 << 9,
  defined: 1 << 10,
  /** A prefix stands before it. */
  prefixed: 1 << 11,
  /** A block that is the body of a namespace, and so no scope of its own. */
  transparent: 1 << 12,
  /** A type whose constructor is generated, and each field that it takes. */
  record: 1 << 13,
  component: 1 << 14,
} as const;

export const notesOf = (node: SyntaxNode): Notes => (node.notes ??= new Notes());
export const hasMark = (node: SyntaxNode | undefined, mark: number): boolean =>
  ((node?.notes?.marks ?? 0) & mark) !== 0;

export function claim(node: SyntaxNode | undefined): void {
  if (node) notesOf(node).marks |= MARK.claimed;
}

function claimAll(node: SyntaxNode | undefined): void {
  claim(node);
  for (const child of node?.children ?? []) if (child.named) claimAll(child);
}

const ACTIONS = new Set(
  'define assign base return yield global use test suite package listed offered given result decorated opened holds fails'.split(
    ' ',
  ),
);
const PARTS = new Set(
  'name value owner body extent key object callee arguments argument inner source path alias type expected declared'.split(
    ' ',
  ),
);
const [flags, marks] = [new Map(Object.entries(FLAG)), new Map(Object.entries(MARK))];

function annotationFor(capture: string): Capture['note'] {
  const [group = '', kind = ''] = capture.split('.').map(interned);
  const flag = group === 'flag' ? flags.get(kind) : undefined;
  const mark = marks.get(capture === 'expected' || capture === 'annotation' ? 'type' : capture);
  const relation = group === 'as' ? RELATIONS.find((known) => known === kind) : undefined;
  const symbolMark = group === 'is' ? SYMBOL_MARKS.find((known) => known === kind) : undefined;
  if (symbolMark) return (node) => void (notesOf(node).symbolMarks ??= []).push(symbolMark);
  if (flag) return (node) => void (notesOf(node).flags |= flag);
  if (mark) return (node) => void (notesOf(node).marks |= mark);
  if (relation) return (node) => void (notesOf(node).relation ??= relation);
  if (group === 'expr') {
    // Names and literals have no parts, so they all share one match, and so one role.
    let role: Role | undefined;
    return (node, match) =>
      void (notesOf(node).expression ??= role?.match === match ? role : (role = { group, kind, match }));
  }
  if (group === 'pattern') return (node, match) => void (notesOf(node).pattern ??= { group, kind, match });
  if (group === 'import') {
    return (node, match) => {
      // The names in an import line are no uses.
      for (const part of ['source', 'path', 'name', 'alias']) claimAll(match.get(part));
      (notesOf(node).actions ??= []).push({ group, kind, match });
    };
  }
  if (ACTIONS.has(group)) return (node, match) => void (notesOf(node).actions ??= []).push({ group, kind, match });
  if (PARTS.has(capture)) return undefined;
  throw new Error(`The query uses the unknown capture @${capture}.`);
}

/** What a capture's name means: a part of its match, a note on its node, or both. */
export const captureOf = (name: string): Capture => ({
  part: PARTS.has(name) ? name : undefined,
  note: annotationFor(name),
});
