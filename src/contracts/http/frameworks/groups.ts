import type { Code } from '../../code/code.ts';
import { FUNCTIONS, holds, type Node } from '../../code/nodes.ts';
import type { Framework, Routing } from '../routing.ts';

/** Frameworks in which a call on a router gives a router for the paths below a prefix. */
interface Style {
  languages: RegExp;
  sign: RegExp;
  /** Group 1, if it has one, is the method. */
  routes: RegExp;
  groups: RegExp;
  applications: RegExp;
}

/** Receivers whose `Get` and `Post` send a request. */
const CLIENTS = /^http$|[cC]lient$|\.R\(\)/;

function readGroups(style: Style, code: Code, routing: Routing): void {
  const known = new Map<Node, string>();
  const blocks: [body: Node, router: string][] = [];

  function routerOf(node: Node): string {
    const found = known.get(node);
    if (found !== undefined) return found;
    known.set(node, '');
    known.set(node, find(node));
    return known.get(node) ?? '';
  }
  function find(node: Node): string {
    const call = code.callAt(node);
    if (call?.receiver && style.groups.test(call.name)) {
      const [first, ...rest] = call.args;
      const hasPath = call.name !== 'With' && first !== undefined && !FUNCTIONS.has(first.type);
      const middleware = routing.references(hasPath ? rest : call.args);
      return routing.group(routerOf(call.receiver), hasPath ? routing.path(first) : '', { middleware });
    }
    if (call?.receiver && /^(Subrouter|Use|With\w+|Require\w+)$/.test(call.name)) return routerOf(call.receiver);
    const assigned = code.assignmentOf(node);
    const block = blocks.findLast(([body]) => holds(body, node));
    if (block && !(assigned && holds(block[0], assigned.node))) return block[1];
    const made = code.callAt(assigned?.value);
    if (made && (style.groups.test(made.name) || code.callAt(made.receiver))) return routerOf(made.node);
    const root = made && style.applications.test(`${made.on}.${made.name}`);
    return routing.router(routing.routerIn(node), { root: root || undefined });
  }

  for (const call of code.calls(new RegExp(`${style.routes.source}|${style.groups.source}|^(Use|Mount)$`))) {
    const [first, ...rest] = call.args;
    const last = call.args.at(-1);
    if (!call.receiver || !last) continue;
    if (style.groups.test(call.name)) {
      if (FUNCTIONS.has(last.type)) blocks.push([last, routerOf(call.node)]);
      else if (call.name === 'Route') routing.mount(last, { router: routerOf(call.node), path: '' });
    } else if (call.name === 'Use') {
      routing.router(routerOf(call.receiver), { middleware: routing.references(call.args) });
    } else if (call.name === 'Mount') {
      routing.mount(last, { router: routerOf(call.receiver), path: routing.path(first) });
    } else if (rest.length > 0 && /^([A-Z]+ +)?(\/|\$\{|$)|^[\w-]+\//.test(code.string(first) ?? '-')) {
      if (CLIENTS.test(call.on) && !call.name.startsWith('Handle')) continue;
      const [, inPattern, path = ''] = /^(?:([A-Z]+) +)?(.*)/s.exec(routing.path(first)) ?? [];
      const next = code.next(call);
      const listed = next?.name === 'Methods' ? routing.methods(...next.args) : [];
      const methods = listed.length > 0 ? listed : [inPattern ?? style.routes.exec(call.name)?.[1]];
      const name = next?.name.endsWith('Name') ? code.string(next.args[0]) : undefined;
      routing.route(call, { router: routerOf(call.receiver), methods, path, name, ...routing.chain(rest) });
    }
  }
  // `users.Register(v1.Group("/users"))` lets another function add routes below a prefix.
  for (const call of code.calls(/./)) {
    const groups = call.args.filter((node) => style.groups.test(code.callAt(code.valueOf(node) ?? node)?.name ?? ''));
    const child = { name: call.name, line: code.spot(call.nameNode).line };
    for (const group of groups) routing.mounts.push({ router: routerOf(group), path: '', child });
  }
}

const framework = (style: Style): Framework => ({
  ...style,
  read: (code, routing) => readGroups(style, code, routing),
});

/** net/http, gin, chi, echo, fiber and gorilla/mux. */
export const goRouters = framework({
  languages: /^go$/,
  sign: /\.(GET|POST|PUT|PATCH|DELETE|Any|Get|Post|Put|Patch|Delete|Handle|HandleFunc|Group|Route|Mount)\([\w.+ ]*["`](\/|"|[A-Z]+ \/)/,
  routes: /^(?:(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Get|Post|Put|Patch|Delete|Head|Options)|Any|Handle|HandleFunc)$/,
  groups: /^(Group|Route|With|PathPrefix)$/,
  applications: /^(gin|echo|fiber)\.(Default|New)$/,
});

export const minimalApis = framework({
  languages: /^csharp$/,
  sign: /\.Map(Get|Post|Put|Patch|Delete|Group)\(/,
  routes: /^Map(Get|Post|Put|Patch|Delete)$/,
  groups: /^MapGroup$/,
  applications: /\.Build$/,
});
