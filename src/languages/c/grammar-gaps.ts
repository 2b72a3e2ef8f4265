import type { Scan } from './macro-scan.ts';
import { isName } from './tokens.ts';

const PADDING = /^(int|unsigned|long|short|char|\w*[ut](8|16|32|64)(_t)?)$/;

/** How many tokens at this position are valid code that the grammars reject, and can do without. */
function gapAt(scan: Scan, at: number): number {
  const [before, text, next] = [scan.text(at - 1), scan.text(at), scan.text(at + 1)];
  switch (text) {
    // `new Node*[n]`, and a parameter with a default and no name: `enable_if_t<…>* = nullptr`.
    case '*':
      return Number(next === '[' || (next === '=' && scan.tokens[at]?.end !== scan.tokens[at + 1]?.start));
    case 'const':
      return Number(before === 'new');
    case '->':
      return Number(next === '*' && before !== 'operator');
    // A bit field with no name.
    case ':':
      return /^\d/.test(next) && PADDING.test(before) && scan.text(at + 2) === ';' ? 2 : 0;
    // Outside a class, `= delete` is read as an expression. A template's parameter with a default needs a name.
    case '=':
      if (/^(true|false|0)$/.test(next) && /^(>|type)$/.test(before) && scan.text(at + 2) === '>') return 2;
      return next === 'delete' && scan.text(at + 2) === ';' ? 2 : 0;
    // The class in a pointer to a member, and a macro that joins strings.
    default:
      if (next === '::' && scan.text(at + 2) === '*' && before === '(') return 2;
      return Number(
        before.endsWith('"') && !before.startsWith('"C') && before !== '""' && next !== '(' && isName(text),
      );
  }
}

/** Sets those tokens aside, unless they already are. */
export function scanGaps(scan: Scan): void {
  const taken = scan.asides.toSorted((a, b) => b.start - a.start);
  for (const [at, { start }] of scan.tokens.entries()) {
    while ((taken.at(-1)?.end ?? Infinity) <= start) taken.pop();
    if ((taken.at(-1)?.start ?? Infinity) <= start) continue;
    const length = gapAt(scan, at);
    if (length > 0) scan.setAside(at, at + length);
    // `Options options = {}` as a parameter.
    else if (
      scan.text(at) === '{' &&
      scan.text(at - 1) === '=' &&
      scan.text(at + 1) === '}' &&
      /^[,)]$/.test(scan.text(at + 2))
    )
      scan.setAside(at, at + 2, undefined, '0');
  }
}
