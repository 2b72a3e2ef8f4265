import { lastWord } from '../../../model/symbol-id.ts';
import type { Code } from '../../code/code.ts';
import type { Framework, Routing } from '../routing.ts';

function readRouters(code: Code, routing: Routing): void {
  for (const { node, name, value } of [...code.assignments.values()].flat()) {
    const made = code.callAt(value);
    if (!made || !/^(FastAPI|APIRouter|Flask|Quart|Blueprint)$/.test(made.name)) continue;
    const blueprint = made.name === 'Blueprint' ? code.string(made.args[0]) : undefined;
    routing.router(routing.routerAssigned(node, name), {
      root: !/Router|Blueprint/.test(made.name) || undefined,
      prefix: routing.path(made.option('prefix', 'url_prefix')) || undefined,
      namespace: blueprint && `${blueprint}.`,
      middleware: routing.references([made.option('dependencies')]),
    });
  }
}

function readRoutes(code: Code, routing: Routing): void {
  for (const call of code.calls(
    /^(get|post|put|patch|delete|head|options|(api_)?route|websocket|add_(url_rule|api_route))$/,
  )) {
    const isAdded = call.name.startsWith('add_');
    const first = call.args[0] ?? call.option('path', 'rule');
    // `@mock.patch("a.b")` has the same shape, and no path.
    if (!call.receiver || !(call.isAnnotation || isAdded) || !/^(\/|$|\$)/.test(code.string(first) ?? '-')) continue;
    const view = isAdded ? (call.option('view_func', 'endpoint') ?? call.args.slice(1).at(-1)) : undefined;
    const handlers = isAdded ? routing.references([view]) : undefined;
    const listed = routing.methods(call.option('methods'));
    const byDefault = call.name.endsWith('route') ? 'GET' : call.name;
    const given = code.string(call.option('endpoint', 'name') ?? (isAdded ? call.args[1] : undefined));
    const viewName = code.string(code.callAt(view)?.args[0]) ?? handlers?.[0]?.name;
    routing.route(call, {
      router: routing.routerIn(call.receiver),
      methods: listed.length > 0 ? listed : [byDefault],
      path: routing.path(first),
      name: given ?? lastWord(viewName ?? code.spot(call.node).symbol),
      handlers,
    });
  }
}

function readWiring(code: Code, routing: Routing): void {
  for (const call of code.calls(/^(include_router|register_blueprint|mount)$/)) {
    if (!call.receiver) continue;
    const router = routing.routerIn(call.receiver);
    const prefix = call.name === 'mount' ? call.args[0] : call.option('prefix', 'url_prefix');
    const middleware = routing.references([call.option('dependencies')]);
    routing.mount(call.args.at(-1), {
      router: middleware.length > 0 ? routing.group(router, '', { middleware }) : router,
      path: routing.path(prefix),
      replaces: (call.name === 'register_blueprint' && prefix !== undefined) || undefined,
    });
  }
  for (const call of code.calls(/^(add_)?middleware$/)) {
    const { symbol, line } = code.spot(call.node);
    const middleware = call.isAnnotation ? [{ name: symbol, line, global: true }] : routing.references([call.args[0]]);
    if (call.receiver) routing.router(routing.routerIn(call.receiver), { middleware });
  }
  for (const found of code.file.text.matchAll(
    /@(\w+)\.(?:before|after|teardown)(_app)?_request\s+(?:async )?def (\w+)/g,
  )) {
    const [, router = '', everywhere, name = ''] = found;
    const middleware = [{ name, line: code.file.lineAt(found.index), global: true }];
    if (everywhere) routing.everywhere = { middleware: [...(routing.everywhere?.middleware ?? []), ...middleware] };
    else routing.router(router, { middleware });
  }
}

export const fastapiAndFlask: Framework = {
  languages: /^python$/,
  sign: /@[\w.]+\.(get|post|put|patch|delete|(api_)?route|websocket)\(\s*(\w+=)?[rf]?["'][/"'{]|FastAPI\(|APIRouter\(|Flask\(|Blueprint\(|include_router|register_blueprint|add_url_rule/,
  read(code, routing) {
    readRouters(code, routing);
    readRoutes(code, routing);
    readWiring(code, routing);
  },
};
