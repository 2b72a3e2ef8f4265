// What a line does with a literal, by habits that all languages share. The plain net has nothing better to go by.
import { stringsIn } from './comments.ts';

const RECORD_OF_THE_PAST =
  /(?:^|\/)(?:(?:change(?:s|logs?)|history|news|release[-_ ]?notes|releases|upgrad(?:e|ing)|migration[-_]guide)(?:[-_.][^/]*)?(?<!\.(?:py|[jt]sx?|go|java|rb|rs|php|cs|html))$|(?:\.changeset|changelog(?:\.d|s)?|release[-_]?notes|migrations?|migrate|alembic\/versions)\/)|\.(?:patch|diff|log|map|snap)$|(?:^|\/)\.\w*ignore$/i;

/** Changelogs, old migrations and lists of what to ignore, which rightly keep a name that is gone. */
export const keepsOldNames = (path: string): boolean => RECORD_OF_THE_PAST.test(path);

/** What stands just before a string that gives a thing its name. */
const NAMES_A_THING = new RegExp(
  [
    String.raw`^\s*(?:@|#?\[)(?!.*(?:patch|mark|[sS]uppress|cfg|allow|deprecated))[\w.:]+\((?:\s*\w+\s*=\s*)?[{[]?`,
    String.raw`\b(?:name|topic|queue|event|test-?[iI]d)\s*[=:]\s*`,
    String.raw`\b[A-Z][A-Z\d_]+\s*(?::\s*\w+\s*)?=\s*`,
    String.raw`\b(?:register|define|subscribe|consume)\w*\(\s*`,
  ]
    .map((start) => `(?:${start})$`)
    .join('|'),
);
const SERVES_A_PATH =
  /\b(?:app|api|router?|mux|server|r|e|g|group)\.\w+\(\s*$|(?:\b(?:re_)?path|Route)\(\s*$|<Route\b.*\bpath=$/;
const SETTING = /^\s*(?:export\s+|-\s+)?["']?([A-Za-z][\w.-]+)["']?\s*[=:](?!\/\/)/;
/** Two words joined, or a path. Neither a version, a URL nor a media type. */
const KEY =
  /^(?!v?\d|\w+:\/\/|(?:text|application|image)\/)(?=.*(?:[A-Za-z\d][-_.:/][A-Za-z]|[a-z][A-Z])|\/[a-z]{4})[\w./:-]{6,80}$/;

/** The distinctive literals that a line defines, and does not just use. In a file that is not source, its key. */
export function keysDefinedBy(line: string, isSource: boolean): string[] {
  const isDefined = (literal: string) => {
    const before = line.slice(0, line.indexOf(literal) - 1);
    return NAMES_A_THING.test(before) || (literal.includes('/') && SERVES_A_PATH.test(before));
  };
  const keys = isSource ? stringsIn(line).filter(isDefined) : (SETTING.exec(line)?.slice(1) ?? []);
  return keys.filter((key) => KEY.test(key)).map((key) => key.replace(/\/$/, ''));
}

const LOADS = /open|read|load|require|import|include|embed|render|template|parse|resource|join|resolve|path|url/i;
const MAY_LACK =
  /write|dump|save|unlink|remove|delete|exist|is_?file|ignore|exclude|\bte?mp(?!late)|output|["'][wax]b?\+?["']/i;

/** Whether a line of source that names a file seems to need it. */
export const needsItsFile = (line: string): boolean => LOADS.test(line) && !MAY_LACK.test(line);
