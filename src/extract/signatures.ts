import { FLAG, isFunction } from '../model/facts.ts';
import type { Signature } from '../model/outline.ts';
import type { Draft, Extraction } from './drafts.ts';

function signatureOf(extraction: Extraction, draft: Draft): Signature {
  const { keywordArguments } = extraction.language;
  const parameters = (draft.parameters ?? []).filter(({ flags }) => !(flags & FLAG.receiver));
  return parameters.map(({ name, flags, typeNode }) => {
    const byName = keywordArguments && !(flags & FLAG.positional) ? 'either' : 'positional';
    const passing =
      flags & FLAG.keywords ? 'keywords' : flags & FLAG.rest ? 'rest' : flags & FLAG.keyword ? 'keyword' : byName;
    const type = typeNode && extraction.textOf(typeNode).replace(/^:|\s+/g, '');
    const required = !(flags & (FLAG.optional | FLAG.rest | FLAG.keywords));
    return { name: keywordArguments ? name.replace(/^\$(?=.)/, '') : name, required, passing, ...(type && { type }) };
  });
}

/** The signatures of each function that is a symbol, by its name: one for each overload. */
export function signaturesOf(extraction: Extraction): Map<string, Signature[]> {
  const signatures = new Map<string, Signature[]>();
  for (const draft of extraction.drafts) {
    if (draft.symbol === undefined || !isFunction(draft) || draft.kind === 'property') continue;
    signatures.set(draft.symbol, [...(signatures.get(draft.symbol) ?? []), signatureOf(extraction, draft)]);
  }
  return signatures;
}
