import type { Call } from '../../code/calls.ts';
import type { Code } from '../../code/code.ts';
import { fieldIn, FUNCTIONS, holds, itemsOf, type Node, partsOf } from '../../code/nodes.ts';
import type { Framework, Routing } from '../routing.ts';

const APPLICATIONS = /^(express|[fF]astify|Koa)$/;
const FACTORIES = /^(express|[fF]astify|Koa|\w*Router|\w*Hono|Elysia)$/;
const ROUTER_NAMES = /^(app|server|fastify|instance|routes?|\w*[rR]outer|\w+App)$/;
/** These also take a path and a function: clients with a callback, and mock servers. */
const NOT_ROUTERS = /^(https?|rest|request|superagent|axios|\$|jQuery|cy|page|context|\w*[cC]lient)$/;

interface Target {
  router: string;
  /** Set below `app.route('/path')`. */
  path?: string;
  /** It was made by a known factory, or is named like a router. */
  certain: boolean;
}

class Reader {
  readonly #code: Code;
  readonly #routing: Routing;
  readonly #inline: [plugin: Node, router: string][] = [];
  readonly #targets = new Map<Node, Target | undefined>();

  constructor(code: Code, routing: Routing) {
    this.#code = code;
    this.#routing = routing;
  }

  /** The router that an expression stands for, through chained calls. */
  target(node: Node | undefined): Target | undefined {
    if (!node) return undefined;
    if (!this.#targets.has(node)) this.#targets.set(node, undefined).set(node, this.#find(node));
    return this.#targets.get(node);
  }

  #find(node: Node): Target | undefined {
    const [code, routing] = [this.#code, this.#routing];
    const call = code.callAt(node);
    if (call && FACTORIES.test(call.name)) return { router: this.#made(call), certain: true };
    if (call) {
      const outer = this.target(call.receiver);
      if (outer && call.name === 'basePath') routing.router(outer.router, { prefix: routing.path(call.args[0]) });
      const isPath = call.name === 'route' && call.args.length === 1;
      return outer?.certain ? { ...outer, ...(isPath && { path: routing.path(call.args[0]) }) } : undefined;
    }
    const name = /\w*$/.exec(code.textOf(node).slice(-80))?.[0] ?? '';
    if (NOT_ROUTERS.test(name)) return undefined;
    const made = this.target(code.valueOf(node));
    if (made?.certain) return made;
    const plugin = this.#inline.findLast(([body]) => holds(body, node));
    const [given] = partsOf(fieldIn(plugin?.[0], 'parameters'));
    const isGiven = given !== undefined && /^\w+/.exec(code.textOf(given))?.[0] === name;
    return { router: plugin?.[1] ?? routing.routerIn(node), certain: isGiven || ROUTER_NAMES.test(name) };
  }

  #made(call: Call): string {
    const owner = [...this.#code.assignments.values()].flat().findLast(({ value }) => value.start === call.node.start);
    const name = this.#routing.routerAssigned(owner?.node ?? call.node, owner?.name ?? 'default');
    const prefix = this.#routing.path(call.option('prefix')) || undefined;
    return this.#routing.router(name, { root: APPLICATIONS.test(call.name) || undefined, prefix });
  }

  verb(call: Call, { router, path, certain }: Target): void {
    const routing = this.#routing;
    const args = call.args;
    const rest = path === undefined ? args.slice(1) : args;
    const last = call.option('handler') ?? rest.at(-1);
    if (!last || !(certain || FUNCTIONS.has(last.type))) return;
    const hooks = [call.option('preHandler'), call.option('onRequest'), call.option('preValidation')];
    const chain = routing.chain([...hooks.filter((hook) => hook !== undefined), ...rest.slice(0, -1), last]);
    const paths = path === undefined ? itemsOf(args[0]).filter((node) => this.#isPath(node)) : [undefined];
    for (const node of paths)
      routing.route(call, { router, methods: [call.name], path: path ?? routing.path(node), ...chain });
  }

  #isPath(node: Node | undefined): boolean {
    return /^[/*$]/.test(this.#code.string(node) ?? '');
  }

  wiring(call: Call, { router }: Target): void {
    const routing = this.#routing;
    const [first, ...rest] = call.args;
    const url = call.name === 'route' ? call.option('url', 'path') : undefined;
    if (url) {
      const handler = call.option('handler');
      const chain = handler && routing.chain([...itemsOf(call.option('preHandler')), handler]);
      routing.route(call, {
        router,
        methods: routing.methods(call.option('method')),
        path: routing.path(url),
        ...chain,
      });
    } else if (call.name === 'register') {
      const path = routing.path(call.option('prefix'));
      if (first && FUNCTIONS.has(first.type)) this.#inline.push([first, routing.group(router, path)]);
      else routing.mount(first, { router, path });
    } else if (call.name === 'addHook' || !this.#isPath(first)) {
      routing.router(router, { middleware: routing.references(call.args) });
      for (const child of call.name === 'use' ? call.args : []) routing.mount(child, { router, path: '' });
    } else if (rest.length > 0) {
      const path = routing.path(first);
      const middleware = routing.references(rest.slice(0, -1));
      routing.mount(rest.at(-1), { router: routing.group(router, path, { middleware }), path: '' });
      // Whether the last one is a router or a function for all paths below is not known here.
      routing.router(router, { middleware: path.endsWith('*') ? routing.references(rest) : [] });
    }
  }
}

/** Express, Fastify, Hono and Koa's router, which declare routes alike. */
export const express: Framework = {
  languages: /^(javascript|typescript|tsx)$/,
  sign: /\.(get|post|put|patch|delete|all|use|route)\(\s*\[?["'`][/*$]|\.(route|register)\(|\b(express|[fF]astify|Router|Hono)\(/,
  read(code, routing) {
    const reader = new Reader(code, routing);
    for (const made of code.calls(FACTORIES)) reader.target(made.node);
    for (const call of code.calls(/^(get|post|put|patch|delete|head|options|all|use|route|register|addHook)$/)) {
      const target = reader.target(call.receiver);
      if (!target) continue;
      if (!/^(use|route|register|addHook)$/.test(call.name)) reader.verb(call, target);
      else if (target.certain) reader.wiring(call, target);
    }
  },
};
