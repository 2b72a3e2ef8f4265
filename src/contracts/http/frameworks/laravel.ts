import type { Call } from '../../code/calls.ts';
import type { Code } from '../../code/code.ts';
import { holds, itemsOf, type Node } from '../../code/nodes.ts';
import type { Reference } from '../facts.ts';
import type { Framework } from '../routing.ts';

const ACTIONS: [action: string, methods: string[], end: string][] = [
  ['index', ['GET'], ''],
  ['store', ['POST'], ''],
  ['create', ['GET'], 'create'],
  ['show', ['GET'], '{id}'],
  ['edit', ['GET'], '{id}/edit'],
  ['update', ['PUT', 'PATCH'], '{id}'],
  ['destroy', ['DELETE'], '{id}'],
];

/** The calls of `Route::a()->b()->c()`, given any of them. */
function chainOf(code: Code, call: Call): Call[] {
  let first = call;
  for (let before; (before = code.callAt(first.receiver));) first = before;
  const chain: Call[] = [];
  for (let next: Call | undefined = first; next; next = code.next(next)) chain.push(next);
  return /^(\\?Route|\$router)$/.test(first.on) ? chain : [];
}

/** From `[Users::class, 'show']`, `Users::class`, `'Users@show'`, or `'show'` in a group with a controller. */
function handlerOf(code: Code, nodes: (Node | undefined)[], action = '__invoke'): Reference[] | undefined {
  const words = nodes.flatMap(itemsOf).flatMap((node) => {
    const text = code.string(node) ?? /^[\w\\]+(?=::class$)/.exec(code.textOf(node))?.[0];
    return text?.split('\\').at(-1)?.split('@') ?? [];
  });
  const [type, method] = words.length > 2 ? words.slice(-2) : words;
  return type === undefined ? undefined : [{ name: `${type}.${method ?? action}`, line: 0, global: true }];
}

export const laravel: Framework = {
  languages: /^php$/,
  sign: /\bRoute::|\$router->/,
  read(code, routing) {
    // Laravel puts `/api` before the routes of this file, unless the application says otherwise.
    const top = routing.router('routes', { prefix: code.file.path.endsWith('routes/api.php') ? '/api' : undefined });
    const blocks: { node: Node; router: string; controller: Node | undefined }[] = [];
    for (const call of code.calls(/^(get|post|put|patch|delete|options|any|match|view|(apiR|r)esource|group)$/)) {
      const chain = chainOf(code, call);
      if (chain.length === 0) continue;
      const setting = (...names: string[]) =>
        chain.find(({ name }) => names.includes(name))?.args[0] ?? call.option(...names);
      const outer = blocks.findLast(({ node }) => holds(node, call.node));
      const router = outer?.router ?? top;
      const name = code.string(setting('name', 'as'));
      const middleware = routing.references([setting('middleware')]);
      const [first, target] = call.args.slice(call.name === 'match' ? 1 : 0);
      const prefix = routing.path(setting('prefix'));
      if (call.name === 'group') {
        const group = routing.group(router, prefix, { namespace: name, middleware });
        blocks.push({ node: call.node, router: group, controller: setting('controller') ?? outer?.controller });
      } else if (call.name.endsWith('esource')) {
        const word = routing.path(first);
        const listed = (option: string) => setting(option) && itemsOf(setting(option)).map((node) => code.string(node));
        for (const [action, methods, end] of ACTIONS) {
          const isForm = call.name === 'apiResource' && /create|edit/.test(action);
          if (isForm || listed('only')?.includes(action) === false || listed('except')?.includes(action)) continue;
          const path = `${prefix}/${word.replaceAll('.', '/{id}/')}/${end}`;
          const handlers = handlerOf(code, [target], action);
          routing.route(call, {
            router,
            methods,
            path,
            name: `${word.split('/').at(-1)}.${action}`,
            handlers,
            middleware,
          });
        }
      } else {
        const methods = call.name === 'match' ? routing.methods(call.args[0]) : [call.name];
        const handlers = call.name === 'view' ? [] : target && handlerOf(code, [outer?.controller, target]);
        routing.route(call, { router, methods, path: `${prefix}/${routing.path(first)}`, name, handlers, middleware });
      }
    }
  },
};
