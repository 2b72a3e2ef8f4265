import { FLAG, isFunction } from '../model/facts.ts';
import type { Parameter, Signature } from '../model/outline.ts';
import { type Draft, type Extraction, type SyntaxNode, wordOf } from './drafts.ts';
import { hasMark, MARK } from './notes.ts';
import { lookUp } from './scopes.ts';

const typeOf = (extraction: Extraction, { typeNode }: Draft) =>
  typeNode && extraction.textOf(typeNode).replace(/^:|\s+/g, '');

/** The keys of a parameter whose type is written in place, or that is taken apart with nothing left over. */
function keysOf(extraction: Extraction, { nameNode, typeNode }: Draft): string[] | undefined {
  const inline = typeNode?.children.find(({ named }) => named)?.notes?.draft;
  if (inline?.kind === 'interface') return inline.members?.map(({ name }) => name);
  const keyOf = (node: SyntaxNode | undefined): string | undefined => {
    const pattern = node?.notes?.pattern;
    return pattern && (wordOf(extraction, pattern.match, 'key') ?? keyOf(pattern.match.get('inner')));
  };
  const pattern = nameNode?.notes?.pattern?.match.get('inner') ?? nameNode;
  const keys = pattern?.notes?.pattern?.kind === 'same' ? pattern.children.filter(({ named }) => named).map(keyOf) : [];
  return keys.length > 0 && keys.every((key) => key !== undefined) ? keys : undefined;
}

/** The constructor that a `@record` gets from its fields. One flagged `keyword` takes them by name, and ignores others. */
function generatedFor(extraction: Extraction, { members = [], flags }: Draft): Signature {
  const byName = flags & FLAG.keyword;
  const passing = byName ? 'keyword' : extraction.language.keywordArguments ? 'either' : 'positional';
  const fields = members.filter((one) => one.kind === 'field' && one.typeNode && hasMark(one.node, MARK.component));
  const parameters = fields.map((field): Parameter => {
    const required = field.values.length === 0 && !(field.flags & FLAG.optional);
    return { name: field.name, required, passing, type: typeOf(extraction, field) };
  });
  return byName ? [...parameters, { name: '', required: false, passing: 'keywords' }] : parameters;
}

function signatureOf(extraction: Extraction, draft: Draft): Signature {
  const { keywordArguments } = extraction.language;
  const parameters = (draft.parameters ?? []).filter(({ flags }) => !(flags & FLAG.receiver));
  return parameters.map((parameter) => {
    const { name, flags } = parameter;
    const byName = keywordArguments && !(flags & FLAG.positional) ? 'either' : 'positional';
    const passing =
      flags & FLAG.keywords ? 'keywords' : flags & FLAG.rest ? 'rest' : flags & FLAG.keyword ? 'keyword' : byName;
    const [type, keys] = [typeOf(extraction, parameter), keysOf(extraction, parameter)];
    const required = !(flags & (FLAG.optional | FLAG.rest | FLAG.keywords));
    return {
      name: keywordArguments ? name.replace(/^\$(?=.)/, '') : name,
      required,
      passing,
      ...(type && { type }),
      ...(keys && { keys }),
    };
  });
}

/** The ways to call a value of this type, as far as the file spells them out. */
function callablesIn(extraction: Extraction, node: SyntaxNode | undefined, seen = new Set<Draft>()): Draft[] {
  const { draft, expression, scope } = node?.notes ?? {};
  if (expression?.kind === 'same') {
    const [inner, other] = expression.match.all('inner');
    return other ? [] : callablesIn(extraction, inner, seen);
  }
  const isName = node && scope && expression?.kind === 'name';
  const type = isName ? lookUp(extraction, extraction.textOf(node), scope, node.start, 'type')[0] : draft;
  if (!type || seen.has(type) || type.bases?.length) return [];
  if (isFunction(type)) return [type];
  if (type.kind === 'type') return callablesIn(extraction, type.typeNode, seen.add(type));
  return type.members?.filter(({ name }) => name === '()') ?? [];
}

/** A type that is out of sight may ask for fewer arguments than its function names, and may allow more. */
function overloadsOf(extraction: Extraction, draft: Draft): Signature[] {
  const callables = draft.declared ? callablesIn(extraction, draft.declared) : [draft];
  if (callables.length > 0) return callables.map((callable) => signatureOf(extraction, callable));
  const named = signatureOf(extraction, draft).filter(({ passing }) => passing !== 'rest');
  return [[...named.map((one) => ({ ...one, required: false })), { name: '...', required: false, passing: 'rest' }]];
}

/** The signatures of each function that is a symbol, by its name: one for each overload. */
export function signaturesOf(extraction: Extraction): Map<string, Signature[]> {
  const signatures = new Map<string, Signature[]>();
  for (const draft of extraction.drafts) {
    if (draft.symbol === undefined) continue;
    if (hasMark(draft.node, MARK.record) && !draft.members?.some(({ kind }) => kind === 'constructor'))
      signatures.set(draft.symbol, [generatedFor(extraction, draft)]);
    if (!isFunction(draft) || draft.kind === 'property') continue;
    signatures.set(draft.symbol, [...(signatures.get(draft.symbol) ?? []), ...overloadsOf(extraction, draft)]);
  }
  return signatures;
}
