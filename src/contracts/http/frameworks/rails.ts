import type { Call } from '../../code/calls.ts';
import type { Code } from '../../code/code.ts';
import { holds, itemsOf, type Node } from '../../code/nodes.ts';
import { capitalised, plural, singular } from '../../spelling.ts';
import type { Framework, Routing } from '../routing.ts';

/** Each action of `resources`: its methods, whether it is of one member, and the end of its path. */
const ACTIONS: [action: string, methods: string[], member: boolean, end: string][] = [
  ['index', ['GET'], false, ''],
  ['create', ['POST'], false, ''],
  ['new', ['GET'], false, 'new'],
  ['show', ['GET'], true, ''],
  ['edit', ['GET'], true, 'edit'],
  ['update', ['PATCH', 'PUT'], true, ''],
  ['destroy', ['DELETE'], true, ''],
];

/** What the blocks around a line put before its path and its name. */
interface Scope {
  path: string;
  name: string[];
  controller?: string;
  /** Inside `member` and `collection`, the action's name comes first. */
  actionFirst?: boolean;
  member?: Scope;
  collection?: Scope;
}

function add(routing: Routing, call: Call, route: { methods: string[]; path: string; name: string[]; to: string }) {
  const [controller = '', action] = route.to.split('#');
  const type = (controller.split('/').at(-1) ?? '').split('_').map(capitalised).join('');
  const handlers = action ? [{ name: `${type}Controller.${action}`, line: 0, global: true }] : [];
  const name = route.name.filter(Boolean).join('_') || undefined;
  routing.route(call, { router: routing.router('routes', { root: true }), ...route, name, handlers });
}

function resources(code: Code, routing: Routing, call: Call, outer: Scope, word: string): Scope {
  const isOne = call.name === 'resource';
  const words = (option: string) =>
    call.option(option) && itemsOf(call.option(option)).map((node) => code.string(node));
  const controller = code.string(call.option('controller')) ?? (isOne ? plural(word) : word);
  const path = `${outer.path}/${code.string(call.option('path')) ?? word}`;
  const name = code.string(call.option('as')) ?? word;
  const collection: Scope = { path, name: [...outer.name, name], controller, actionFirst: true };
  const member = isOne ? collection : { ...collection, path: `${path}/:id`, name: [...outer.name, singular(name)] };
  for (const [action, methods, isMember, end] of ACTIONS) {
    const isLeftOut = words('only')?.includes(action) === false || words('except')?.includes(action);
    if (isLeftOut || (isOne && action === 'index')) continue;
    const scope = isMember ? member : collection;
    const named = end ? [end, ...member.name] : scope.name;
    add(routing, call, { methods, path: `${scope.path}/${end}`, name: named, to: `${controller}#${action}` });
  }
  return { ...member, actionFirst: false, member, collection };
}

function verb(code: Code, routing: Routing, call: Call, outer: Scope): void {
  const on = code.string(call.option('on'));
  const scope = (on === 'member' && outer.member) || (on === 'collection' && outer.collection) || outer;
  // In `get 'a' => 'b#c'` the path is a key.
  const [first, target] = call.args[0] ? [call.args[0], call.option('to')] : (call.options[0] ?? []);
  const isRoot = call.name === 'root';
  const path = isRoot ? '' : routing.path(first);
  const word = /^[\w/-]+$/.test(path) ? path.replace(/^\//, '').replace(/[/-]/g, '_') : undefined;
  const own = code.string(call.option('as')) ?? (isRoot ? 'root' : word);
  const action = code.string(call.option('action')) ?? word;
  const implied = scope.controller ? `${scope.controller}#${action}` : path.replace(/\/(?=\w+$)/, '#');
  add(routing, call, {
    methods: isRoot ? ['GET'] : call.name === 'match' ? routing.methods(call.option('via')) : [call.name],
    path: `${scope.path}/${path}`,
    name: own === undefined ? [] : scope.actionFirst ? [own, ...scope.name] : [...scope.name, own],
    to: code.string(target ?? (isRoot ? first : undefined)) ?? implied,
  });
}

export const rails: Framework = {
  languages: /^ruby$/,
  sign: /routes\.draw\b/,
  read(code, routing) {
    const blocks: [Node, Scope][] = [];
    for (const call of code.calls(
      /^(get|post|put|patch|delete|match|root|resources?|namespace|scope|member|collection)$/,
    )) {
      if (call.receiver) continue;
      const outer = blocks.findLast(([node]) => holds(node, call.node))?.[1] ?? { path: '', name: [] };
      const words = call.args.flatMap((node) => code.string(node) ?? []);
      if (call.name === 'member' || call.name === 'collection') {
        blocks.push([call.node, outer[call.name] ?? outer]);
      } else if (call.name.startsWith('resource')) {
        for (const word of words) blocks.push([call.node, resources(code, routing, call, outer, word)]);
      } else if (call.name === 'namespace' || call.name === 'scope') {
        const name = code.string(call.option('as')) ?? (call.name === 'namespace' ? words[0] : '');
        const path = `${outer.path}/${routing.path(call.option('path') ?? call.args[0])}`;
        blocks.push([call.node, { ...outer, path, name: [...outer.name, name ?? ''] }]);
      } else verb(code, routing, call, outer);
    }
  },
};
