const KINDS = '(methods|members|functions|classes|symbols|fields|properties|files)';

/** What a question asks for, as far as its words tell. The order is that of the reply's sections. */
const CUES = {
  help: /^(help|hi|hello|hey|thanks?( you)?|what can (you do|I ask)|how do I use (this|you))$/i,
  survey:
    /\b(dead|unused|unreachable) (code|functions|symbols)\b|^(which|what) (code|files|functions) (ha(s|ve) no tests|(is|are) (untested|unused|not tested))$/i,
  path: /\b(path|chain|route|connection|relation(ship)?) (from|between)\b|\bhow (does|do|is|are|can)\b.*\b(reach|get to|get from|call|use|lead to|end up|related|connected)\b|^(why )?(does|can)\b.*\b(reach|call|use|depend on)\b/i,
  why: /\bwhy\b|\b(does|will|would|could) (this|that|it|the change)( change)? (affect|break|reach|touch) (?!any)|\b(is|are) \S+ affected\b/i,
  source:
    /\bwhere('s| is| are)\b(?!.*\b(used|called|tested|imported|implemented|the tests)\b)|\bdefinition\b|\bdefined$|\b(source|code) (of|for)\b|\bwhat does \S+ (do|look like)\b|^what('s| is) X( for)?$|\bexplain\b|\bhow (does \S+ work|is X implemented)\b|\bshow (me )?(the |its )?(source|code|X$|it$)/i,
  members: new RegExp(
    String.raw`\b${KINDS} (does \S+ (have|define|hold)|(are (there |defined )?)?(in|of|on) \S+$)|\bits ${KINDS}\b|\bwhat('s| is) in \S+$`,
    'i',
  ),
  subtypes:
    /\b(who|what|which \w+|what \w+(?<!does))( else)? (subclass(es)?|implements?|overrides?|extends?|inherits?|derives?)\b|\b(subclasses|subtypes|implementations|implementers|overrides) of\b|\b(its|any) (subclasses|implementations)\b|\bis\b.*\boverridden\b|\bwhere is X implemented\b/i,
  supertypes:
    /\bwhat does \S+ (subclass|implement|override|extend|inherit)\b|\b(base|parent|super) ?(class|type)(es|s)?\b/i,
  callers:
    /\b(who|what|which (?!tests)\w+|any(one|thing|body))( else| still)* (call(s|ing)?|us(es?|ing)|import(s|ing)?|depends? on|references?)\b|\b(callers?|users|usages?|uses|dependents|references) (of|to)\b|\b(its|their|the) callers\b|^(callers|usages)$|\b(where|is|are)\b.*\b(used|unused|called|imported|dead code)\b/i,
  callees: /\bwhat (\w+ )?(does|do) \S+ (call|use|import|depend on)\b|\bcallees\b|\bdependencies of\b/i,
  history: /\b(chang(es?|ed)|edited|modified) (together|along)\b|\b(usually|often|what) changes? with\b|\bco-?change/i,
  log: /\b(what|when)\b.*\bchanged\b.*\b(recently|lately|last)\b|\b(when was|recent (changes|commits)|history of)\b/i,
  tests: /\b(tests?|tested|untested|covers?|covered|coverage)\b/i,
  command: /\bcommand\b(?! line)|\bhow (do|can) I run\b/i,
  reviewers:
    /\b(reviewers?|owners?|maintainers?|experts?)\b|\bwho\b.*\b(review(s|ed)?|knows|wrote|owns|maintains|touched|worked|ask|talk to|ping|approve)\b/i,
  risk: /\b(risk|risky|safe|dangerous)\b/i,
  hotspots:
    /\bhot ?spots?\b|\b(most|highly|heavily)[ -](used|called|connected|central|important)\b|\bgod (nodes?|class(es)?|objects?)\b/i,
  modules: /\b(module map|cycles?|circular)\b|\b(packages|modules)\b.*\bdepend/i,
  about:
    /\b(architecture|overview)\b(?! of X)|\b(what (is|does)|explain|describe|how is) th(is|e) (repo|repository|project|codebase)\b|\bwhere (do|should) I (start|begin)$/i,
  impact:
    /\bwhat (if|happens|else(?! (usually|often|changes|calls|uses)))\b|\b(breaks?|impact|blast radius)\b|\bif (i|we|you)\b|\b(remove|rename|delete|drop|refactor)\b|\bsafe to (edit|change|modify|touch)\b|\bneed to (update|change)\b/i,
} as const;

export type Intent = keyof typeof CUES;

/** These need no change to be answered. */
export const ABOUT_THE_WHOLE: readonly Intent[] = ['help', 'survey', 'hotspots', 'modules', 'about'];

/** These are answered from the judged change, and so share its blind spots. */
export const FROM_THE_CHANGE: readonly Intent[] = ['why', 'tests', 'command', 'risk', 'impact'];

/** Cues come early in a question, and the patterns take more than linear time on a pasted page of text. */
export const READ_CHARACTERS = 500;

const wholeWord = (name: string) =>
  new RegExp(String.raw`(?<!\w)${name.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(\(\))?(?!\w)`, 'g');

/** The start of a question with X for each name, so that `tests/test_review.py` asks for neither tests nor reviewers. */
export const blanked = (question: string, names: readonly string[]): string =>
  names
    .toSorted((a, b) => b.length - a.length)
    .reduce((text, name) => text.replaceAll(wholeWord(name), 'X'), question.replaceAll('`', ''))
    .slice(0, READ_CHARACTERS)
    .replaceAll(/\s+/g, ' ')
    .replace(/[\s?.!]+$/, '');

export function intentsOf(question: string, names: readonly string[]): Intent[] {
  const words = blanked(question, names);
  const isIntent = (name: string): name is Intent => name in CUES;
  const intents = Object.keys(CUES)
    .filter(isIntent)
    .filter((intent) => CUES[intent].test(words));
  // "Which functions are the most used?" asks for no callers.
  const whole = intents.filter((intent) => ABOUT_THE_WHOLE.includes(intent));
  return whole.length > 0 && names.length === 0 ? whole : intents;
}
