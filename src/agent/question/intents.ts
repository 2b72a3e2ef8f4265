/** What a question asks for, as far as its words tell. The order is that of the reply's sections. */
const CUES = {
  path: /\b(path|chain|route|connection|relation(ship)?) (from|between)\b|\bhow (does|do|is|are|can)\b.*\b(reach|get to|call|lead to|end up|related|connected)\b|^\s*(does|can)\b.*\b(reach|call)\b/i,
  why: /\bwhy\b|\b(does|will|would|could) (this|that|it|the change)( change)? (affect|break|reach|touch)\b|\b(is|are)\b.*\baffected\b/i,
  source:
    /\bwhere('s| is| are)\b(?!.*\b(used|called|tested|imported)\b)|\bdefin(ed|ition)\b|\b(source|code) (of|for)\b|\bwhat does \S+ do\b|\bexplain\b|\bhow does \S+ work\b|\bshow (me )?(the )?(source|code|\S+$)/i,
  callers:
    /\b(who|what|which \w+)( else)? (calls?|uses?|imports?|depends? on|references?)\b|\b(callers?|users|usages?|uses|dependents) of\b|\b(its|their|the) callers\b|\b(where|is)\b.*\b(used|called|imported)\b/i,
  callees: /\bwhat (\w+ )?(does|do) \S+ (call|use|depend on)\b|\bcallees\b/i,
  history: /\b(chang(es?|ed)|edited|modified) (together|along)\b|\b(usually|often|what) changes? with\b|\bco-?change/i,
  tests: /\b(tests?|tested|untested|covers?|covered|coverage)\b/i,
  reviewers: /\b(review(s|ers?)?|owners?|maintainers?)\b|\bwho (knows|wrote|owns|maintains)\b/i,
  risk: /\b(risk|risky|safe|dangerous)\b/i,
  hotspots: /\bhot ?spots?\b|\bmost[ -](used|called|connected|central|important)\b|\bgod nodes?\b/i,
  modules: /\b(architecture|overview|module map|cycles?|circular)\b|\b(packages|modules)\b.*\bdepend/i,
  impact:
    /\bwhat (if|happens|else)\b|\b(breaks?|impact|blast radius)\b|\bif (i|we|you)\b|\b(remove|rename|delete|drop|refactor)\b/i,
} as const;

export type Intent = keyof typeof CUES;

/** Cues come early in a question, and the patterns take more than linear time on a pasted page of text. */
const READ_CHARACTERS = 500;

/** `names` are blanked out first, so that `tests/test_review.py` asks for neither tests nor reviewers. */
export function intentsOf(question: string, names: readonly string[]): Intent[] {
  const words = names
    .toSorted((a, b) => b.length - a.length)
    .reduce((text, name) => text.replaceAll(name, 'X'), question.replaceAll('`', ''))
    .slice(0, READ_CHARACTERS)
    .replaceAll(/\s+/g, ' ')
    .replace(/[\s?.!]+$/, '');
  const isIntent = (name: string): name is Intent => name in CUES;
  return Object.keys(CUES)
    .filter(isIntent)
    .filter((intent) => CUES[intent].test(words));
}
