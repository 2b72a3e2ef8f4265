import type { Call } from '../../code/calls.ts';
import type { Code } from '../../code/code.ts';
import { enclosing, fieldIn, holds, itemsOf, LISTS, partsOf } from '../../code/nodes.ts';
import { pathOfPattern } from '../paths.ts';
import type { Framework, Routing } from '../routing.ts';

/** A viewset's routes in Django REST framework, and the ends of their names. */
const VIEWSET_ROUTES = { '': 'list', '{pk}': 'detail', '{action}': '', '{pk}/{action}': '' };

function routerAround(code: Code, call: Call, inline: ReadonlyMap<Call, string>): string {
  const owner = [...inline].findLast(([outer]) => holds(outer.node, call.node));
  const assignment = enclosing(call.node, ({ type }) => type.endsWith('assignment'));
  const list = fieldIn(assignment, 'left');
  return owner?.[1] ?? (list ? code.textOf(list) : 'urlpatterns');
}

function readPaths(code: Code, routing: Routing): void {
  const inline = new Map<Call, string>();
  const calls = code.calls(/^(path|re_path|url)$/).filter(({ receiver, args }) => !receiver && args.length > 1);
  for (const call of calls) routing.router(routerAround(code, call, inline));
  for (const call of calls) {
    const [first, view] = call.args;
    const router = routerAround(code, call, inline);
    const path = call.name === 'path' ? routing.path(first) : pathOfPattern(routing.path(first));
    const included = code.callAt(view);
    if (included?.name !== 'include') {
      routing.route(call, { router, path, name: code.string(call.option('name')), ...routing.chain(itemsOf(view)) });
      continue;
    }
    const [argument] = included.args;
    const [child, application] = argument?.type === 'tuple' ? partsOf(argument) : [argument];
    const given = code.string(included.option('namespace') ?? application);
    const namespace = given && `${given}:`;
    const viewsets = child && /^(\w+)\.urls$/.exec(code.textOf(child))?.[1];
    if (child && LISTS.has(child.type)) inline.set(included, routing.group(router, path, { namespace }));
    else if (viewsets && routing.routers.has(viewsets)) routing.mounts.push({ router, path, child: viewsets });
    else routing.mount(child, { router, path, namespace });
  }
  const application = code.string(code.assignments.get('app_name')?.[0]?.value);
  if (application) routing.router('urlpatterns', { namespace: `${application}:` });
}

function readViewsets(code: Code, routing: Routing): void {
  for (const call of code.calls(/^register$/)) {
    const [prefix, viewset] = call.args;
    if (!/router$/i.test(call.on) || !viewset) continue;
    const base = code.string(call.option('basename') ?? call.args[2]);
    for (const [rest, end] of Object.entries(VIEWSET_ROUTES)) {
      const path = `${pathOfPattern(routing.path(prefix))}/${rest}`;
      const name = base && end ? `${base}-${end}` : undefined;
      routing.route(call, { router: routing.router(call.on), path, name, ...routing.chain([viewset]) });
    }
  }
}

export const django: Framework = {
  languages: /^python$/,
  sign: /\burlpatterns\b|^MIDDLEWARE\b|outer\.register\(/m,
  read(code, routing) {
    readViewsets(code, routing);
    readPaths(code, routing);
    const middleware = (code.assignments.get('MIDDLEWARE') ?? [])
      .flatMap(({ value }) => itemsOf(value))
      .map((node) => ({ name: code.string(node) ?? '', line: code.spot(node).line }));
    if (middleware.length > 0) routing.everywhere = { middleware };
  },
};
