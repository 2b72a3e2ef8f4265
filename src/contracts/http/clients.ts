import type { Call } from '../code/calls.ts';
import type { Code } from '../code/code.ts';
import { enclosing, type Node, pairIn, visit } from '../code/nodes.ts';
import { HOLE, hasHole } from '../spelling.ts';
import type { HttpFacts, PathUse } from './facts.ts';
import { VERB } from './routing.ts';

/** Group 1 is the method: `get`, `PostAsJsonAsync`, `getForObject`, `postJson`. */
const BY_VERB =
  /^(get|post|put|patch|delete|head|options)(?:(?:For(?:Object|Entity|Location)|Form|_?Json|(?:String|Stream|FromJson|AsJson)?Async))?$/i;
const SENDS =
  /^(\$?fetch|ofetch|useFetch|useSWR|axios|ky|got|ajax|request|__request|open|urlopen|stream|inject|exchange|uri|url|NewRequest(WithContext)?|HttpRequestMessage|Request|EventSource|WebSocket|websocket_connect|goto|visit)$/;
const REDIRECTS = /^(redirect|redirect_to|Redirect|RedirectResponse|HttpResponseRedirect|sendRedirect)$/;
/** Objects that have a `get` of another meaning. */
const NOT_CLIENTS = /(map|cache|dict|params|headers?|cookies|config|env|environ|os|Paths|fs|store|storage)$/i;
const CLIENTS = /(client|^requests|^httpx?|^axios|^request\(.*\)|agent|^api)$/i;
const NAMING =
  /^(reverse(_lazy)?|resolve_url|redirect|url_for|url_path_for|route|to_route|redirectToRoute|generateUrl)$/;

/** A slash at the start of a literal, after a hole, or in an address. */
export const PATH_SIGN =
  /["'`}sv]\/[\w{$:%"'`?]|:\/\/|\b(reverse(_lazy)?|redirect|url_for|route)\(|_(path|url)\b|\bclient\./;
const PATH_START = /^(redirect:)?(\w+:\/\/|(\$\{\w*\}:?\d*)*\/(?!\/))/;

function methodOf(code: Code, call: Call): string | undefined {
  const spelled = [call.option('method', 'type'), ...call.args.slice(0, 3)].map(
    (node) => node && /^["'](\w+)["']$|Method\.?(\w+)$/.exec(code.textOf(node).slice(0, 40))?.slice(1).find(Boolean),
  );
  const chained = call.name === 'uri' ? code.callAt(call.receiver)?.name : undefined;
  const byDefault = /^(fetch|goto|visit)$/.test(call.name) && call.args.length === 1 ? 'GET' : undefined;
  const words = [BY_VERB.exec(call.name)?.[1], ...spelled, chained, byDefault];
  return words.find((word) => word !== undefined && VERB.test(word))?.toUpperCase();
}

const follows = (code: Code, call: Call) => {
  const option = call.option('follow', 'follow_redirects');
  return option !== undefined && code.textOf(option).toLowerCase() !== 'false';
};

/** What the code around a path does with it. */
function purposeOf(code: Code, node: Node, text: string): Pick<PathUse, 'how' | 'method' | 'follows'> {
  const call = code.callTaking(node);
  const key = node.parent && pairIn(node.parent)?.[0];
  const isAddress = !key || /^\W*(url|uri|path|input)\W*$/.test(code.textOf(key));
  const attribute = node.parent?.type.startsWith('jsx')
    ? enclosing(node, ({ type }) => type === 'jsx_attribute')
    : undefined;
  if (text.startsWith('redirect:') || (call && REDIRECTS.test(call.name))) return { how: 'link', method: 'GET' };
  if (attribute && /^(href|action)=/.test(code.textOf(attribute))) return { how: 'link' };
  // `open` alone opens a file.
  const sends = call && (BY_VERB.test(call.name) || (SENDS.test(call.name) && (call.name !== 'open' || call.receiver)));
  if (!call || !sends || !isAddress || NOT_CLIENTS.test(call.on)) return { how: 'literal' };
  return { how: 'request', method: methodOf(code, call), follows: follows(code, call) || undefined };
}

/** Outside tests, a string counts without a client only if it has two fixed segments. */
const isDistinctive = (text: string) =>
  (
    text
      .replace(/^\w+:\/\/[^/]*/, '')
      .replace(HOLE, '')
      .match(/\/[a-z][\w-]*/gi) ?? []
  ).length >= 2;

function pathsIn(code: Code, declarations: ReadonlySet<Node>, isTest: boolean): Pick<HttpFacts, 'paths' | 'unread'> {
  const paths: PathUse[] = [];
  const unread: HttpFacts['unread'] = [];
  const seen = new Set<Node>(declarations);
  for (const { node, text } of code.stringsLike(/^[^\n]{0,300}\/[^\n]{0,300}$/)) {
    if (seen.has(node)) continue;
    const purpose = purposeOf(code, node, text);
    const isRelative =
      purpose.how === 'request' && CLIENTS.test(code.callTaking(node)?.on ?? '') && /^[\w-]+\//.test(text);
    if (!isRelative && !PATH_START.test(text)) continue;
    if (purpose.how === 'literal' && !isTest && !isDistinctive(text)) continue;
    seen.add(node);
    paths.push({ ...code.spot(node), ...purpose, path: text.replace(/^redirect:|\?.*/gs, '') });
  }
  // A client that is given a variable.
  for (const call of code.calls(new RegExp(`${BY_VERB.source}|^fetch$`, 'i'))) {
    const [first] = call.args;
    if (!first || seen.has(first) || !(call.name === 'fetch' || CLIENTS.test(call.on))) continue;
    const [text, spot] = [code.string(first), code.spot(first)];
    const isNamed = NAMING.test(code.callAt(code.valueOf(first) ?? first)?.name ?? '');
    if (text !== undefined && PATH_START.test(text)) {
      paths.push({ ...spot, ...purposeOf(code, first, text), path: text.replace(/\?.*/s, '') });
    } else if (isTest && (!isNamed || follows(code, call))) unread.push(spot);
  }
  // Django's assertion also fetches the page that it expects.
  for (const call of code.calls(/^assertRedirects$/)) {
    const target = call.args[1];
    const isNamed = target && NAMING.test(code.callAt(code.valueOf(target) ?? target)?.name ?? '');
    if (target && !isNamed && !PATH_START.test(code.string(target) ?? '') && !call.option('fetch_redirect_response'))
      unread.push(code.spot(target));
  }
  return { paths, unread };
}

function namesIn(code: Code): HttpFacts['names'] {
  const names = code.calls(NAMING).flatMap((call) => {
    const node = call.args[0] ?? call.option('viewname', 'endpoint');
    const name = call.isAnnotation ? undefined : code.string(node);
    return node && name && /^\.?\w[\w:.-]*$/.test(name) && !hasHole(name) ? { ...code.spot(node), name } : [];
  });
  if (code.language !== 'ruby') return names;
  visit(code.root, (node) => {
    const name = node.type === 'identifier' ? /^(\w+)_(path|url)$/.exec(code.textOf(node))?.[1] : undefined;
    const isOwn = node.parent?.type === 'method' || code.assignments.has(code.textOf(node));
    if (name && !isOwn) names.push({ ...code.spot(node), name });
  });
  return names;
}

/** The values of the constants that other files may build a path from. */
function constantsIn(code: Code): Record<string, string> {
  const entries = [...code.assignments].flatMap(([name, [first]]) => {
    const isConstant =
      first && /^[A-Z]\w*$|(prefix|url|path)$/i.test(name) && /^\w+$/.test(name) && code.isShared(first.node);
    const value = isConstant ? code.string(first.value) : undefined;
    // An address with a password is no prefix of a route, and is not stored.
    return value !== undefined && /^(\/|https?:\/\/)[^\s@?]{0,200}$/.test(value) ? [[name, value]] : [];
  });
  return Object.fromEntries(entries);
}

/** The paths and route names that a source file uses. `declarations` are the paths of its own routes. */
export const readClients = (code: Code, declarations: ReadonlySet<Node>, isTest: boolean): HttpFacts => ({
  ...pathsIn(code, declarations, isTest),
  names: namesIn(code),
  constants: constantsIn(code),
});
