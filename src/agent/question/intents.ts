import type { Supposition } from '../../model/impact.ts';

// Both tables are matched against a question in lower case, with X in place of each name. They only choose what is
// said. Which code it is said about never depends on them.

/** What a question asks for. The order is that of the reply's sections. */
const CUES = {
  help: /^(help|hi|hello|thanks|thank you|what can (you do|i ask))$/,
  survey: /\b(dead|unused) (code|functions|symbols)\b|\brecent(ly| commits| changes)\b/,
  hotspots: /\bhot ?spots?\b|\bmost[ -](used|called|connected|important)\b/,
  modules: /\b(module map|cycles|circular|architecture|overview)\b/,
  path: /^(?!why).*\b(how|does|path|chain)\b.*X.*\b(reach|call|use|to|and)\b.*X/,
  why: /\bwhy\b|\b(this|that|it|change) (affect|break|reach|touch|call|use)s? X|X (be )?affected/,
  source:
    /\b(defined|definition|source)\b|\b(where|what)('s| is) X( for)?$|\b(show( me)?|explain) (X|it|the code)|\bdoes (X|it) (do|work)$/,
  members: /\b(methods|members|fields)\b|\bwhat('s| is) in (X|it)$/,
  family: /\b(extends?|subclass\w*|implement\w+|overrid\w+|inherits?|base class)\b/,
  callees: /\bdoes (X|it|this) (call|use|import|depend on)$|\bcallees\b/,
  callers: /\b(call(s|ers?|ed|ing)|us(es|ed|ing|ages?)|unused|import(s|ed)|depends)\b/,
  history: /\b(together|usually|co-?changes?)\b/,
  files: /\b(forg[eo]t|miss(ed|ing)|docs|documentation|changelog)\b|\bto (add|update|edit)$|\b(which|other) files\b/,
  tests: /\b(tests?|tested|untested|covers?|covered|coverage)\b/,
  command: /\bcommand\b|\bhow (do|can) i run\b/,
  reviewers: /\b(reviewers?|owners?)\b|\bwho\b.*\b(review|knows|wrote|owns|maintains|ask|approve)/,
  risk: /\b(risk|risky|safe|dangerous|merge|ship)\b/,
  impact:
    /\bwhat (if|happens)\b|\b(breaks?|impact|blast radius|affect(s|ed)?)\b(?! X)|\bsafe to (edit|change|modify|touch)\b/,
} as const;

export type Intent = keyof typeof CUES;
export const isIntent = (name: string): name is Intent => name in CUES;

/** These need no subject. */
export const ABOUT_THE_WHOLE: readonly Intent[] = ['help', 'survey', 'hotspots', 'modules'];
/** These are answered from the judged change, and so share its blind spots. */
export const FROM_THE_CHANGE: readonly Intent[] = ['why', 'files', 'tests', 'command', 'risk', 'impact'];

export function intentsOf(words: string): Intent[] {
  const intents = Object.keys(CUES)
    .filter(isIntent)
    .filter((intent) => CUES[intent].test(words));
  const whole = words.includes('X') ? [] : intents.filter((intent) => ABOUT_THE_WHOLE.includes(intent));
  return whole.length > 0 ? whole : intents.filter((intent) => !ABOUT_THE_WHOLE.includes(intent));
}

const IT = String.raw`(?:the )?(?:\w+ (?=X))?(?:X|it|them|this|that)(?: function| method| class| file| module| folder)?`;
/** In "remove X's cache" and "drop X support", X stays. */
const ENDS = String.raw`(?=$|[,.?!]| (?:in|from|to|and|or|safe\w*|without|entirely|instead|too|breaks?|would|will)\b)`;

const EDITS: Record<Supposition['edit'], string> = {
  rename: String.raw`\brenam\w+ ${IT}${ENDS}|(X|it) (is|was|were|be) renamed`,
  delete: String.raw`\b(remov\w+|delet\w+|drop\w*|rid of) ${IT}${ENDS}|(X|it) (is|was|were|be) (removed|deleted)|X safe to (remove|delete)`,
  add_parameter: String.raw`\badd\w* an? (new )?(required )?(parameter|argument)`,
  make_async: String.raw`\b(mak\w+|made) ${IT} async|(X|it) (becomes|were|was) async`,
};

export const editIn = (words: string): Supposition['edit'] | undefined =>
  (['rename', 'delete', 'add_parameter', 'make_async'] as const).find((edit) => new RegExp(EDITS[edit]).test(words));

/** The new name of a rename is no symbol yet, so it must not be looked up. */
export const NEW_NAME = /(?<=\brenam\w+ .{0,200}) (?:to|as) `?(?:\w+\.)?([\p{L}_$][\p{L}\p{N}_$]*)(?:\(\))?`?/iu;
