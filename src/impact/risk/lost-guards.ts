import type { Changed } from '../../model/impact.ts';
import type { Change } from '../change/change.ts';
import { codeLinesOf, filesByRole } from '../change/extent.ts';

/** The words by which code checks who is asking. One class is no stand-in for another: a login is no privilege. */
const GUARDS = [
  /super_?user|(?:is|only|require[sd]?|ensure)_?(?:admin|staff|owner)|(?:admin|staff|role|permission)s?_?(?:member_)?(?:required|only|allowed)|(?:has|check|require)_?(?:any_?)?(?:perm|role|authority|scope)|authori[sz]e(?!d|r)|\bsecured\b/i,
  /login_?required|(?:is_?)authenticated|\bauthenticate(?:_user)?\b|require[sd]?_?(?:auth|login|sudo)|auth_?(?:guard|required|middleware)|\buse_?guards\b/i,
  /csrf_?protect|protect_from_forgery|anti_?forgery/i,
];
/** The words by which it switches a check off. */
const EXEMPTION =
  /csrf_?exempt|allow_?any\b|allow_?anonymous|permit_?all|insecure_?skip_?verify\W+true|reject_?unauthorized\W+false|\bverify\s*=\s*false/i;
/** A guard is a decorator, a call or a condition. An import, a definition or a variable of that name is none. */
const ACTS = /[(@[]|\b(?:if|unless|before_action)\b/;
const DECLARES = /^\s*(?:import|from|use|using|def|func|function|class)\b/;
/** A message about a guard, and the target of an assignment. */
const NO_ACT = /(["'])(?=[^"']* ).*?\1|^\s*\w+ = /g;

/** The checks that a change takes out of code that stays, and those that it switches off. */
export function lostGuards(
  change: Change,
  changed: readonly Changed[],
): { path: string; line: string; off: boolean }[] {
  const edited = new Set(changed.filter(({ kind }) => kind !== 'comment').map(({ path }) => path));
  const code = filesByRole(change).code.filter(({ path }) => edited.has(path));
  const linesWith = (words: RegExp, side: 'added' | 'removed') =>
    code.flatMap((file) =>
      codeLinesOf([file], side)
        .filter(
          (line) =>
            words.test(line.replaceAll(NO_ACT, '')) && (words === EXEMPTION || ACTS.test(line)) && !DECLARES.test(line),
        )
        .map((line) => ({ path: file.path, line: line.trim(), off: side === 'added' })),
    );
  const netOf = (words: RegExp, side: 'added' | 'removed', excused: ReadonlySet<string>) => {
    const [these, others] = [linesWith(words, side), linesWith(words, side === 'added' ? 'removed' : 'added')];
    const kept = new Set(others.map(({ line }) => line));
    const own = these.filter(({ path }) => !excused.has(path));
    return own.length > others.length ? [own.find(({ line }) => !kept.has(line)) ?? own.slice(0, 1)].flat() : [];
  };
  // A guard that goes with the code that it guarded is no loss.
  const shrunk = new Set(changed.filter(({ kind }) => kind === 'removed').map(({ path }) => path));
  return [...GUARDS.flatMap((words) => netOf(words, 'removed', shrunk)), ...netOf(EXEMPTION, 'added', new Set())];
}
