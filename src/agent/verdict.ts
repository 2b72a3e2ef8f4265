import { z } from 'zod';
import { RISK_LEVELS } from '../model/impact.ts';

const OPEN = '<verdict>';
const CLOSE = '</verdict>';
const REASON_CHARACTERS = 300;

const reason = z.string().transform((text) => text.replaceAll(/\s+/g, ' ').trim().slice(0, REASON_CHARACTERS));
const Named = z.union([
  z.object({ path: z.string(), reason: reason.optional() }),
  z.string().transform((path) => ({ path, reason: undefined })),
]);

/** What a model may change in the graph's answer. prompts/system.md describes it. */
const Verdict = z.object({
  files: z.array(Named).default([]),
  tests: z.array(Named).default([]),
  risk: z.object({ level: z.enum(RISK_LEVELS), reason }).nullish(),
});

export type Verdict = z.infer<typeof Verdict>;

function parse(json: string): Verdict | 'unreadable' {
  try {
    return Verdict.parse(JSON.parse(json.slice(json.indexOf('{'), json.lastIndexOf('}') + 1)));
  } catch {
    return 'unreadable';
  }
}

/** Parts a closing message into the words for the user and the verdict after them. */
export function splitVerdict(text: string): { words: string; verdict?: Verdict | 'unreadable' } {
  const start = text.indexOf(OPEN);
  if (start < 0) return { words: text.trim() };
  const [json = ''] = text.slice(start + OPEN.length).split(CLOSE);
  return { words: text.slice(0, start).trim(), verdict: parse(json) };
}

/** Passes streamed text on up to the verdict, holding back any tail that may be the start of its tag. */
export function withoutVerdict(onText: (delta: string) => void) {
  let held = '';
  let closed = false;
  const release = (length: number) => {
    if (length > 0) onText(held.slice(0, length));
    held = held.slice(length);
  };
  return {
    write: (delta: string) => {
      if (closed) return;
      held += delta;
      const start = held.indexOf(OPEN);
      closed = start >= 0;
      const last = held.lastIndexOf('<');
      if (closed) release(start);
      else release(last >= 0 && OPEN.startsWith(held.slice(last)) ? last : held.length);
    },
    end: () => {
      if (!closed) release(held.length);
    },
  };
}
