import { MODULE } from '../../model/graph.ts';
import type { Call } from '../code/calls.ts';
import type { Code } from '../code/code.ts';
import { CALLS, FUNCTIONS, itemsOf, MEMBERS, NAMES, type Node, STRINGS } from '../code/nodes.ts';
import { hole } from '../spelling.ts';
import type { Mount, Reference, Route, Router } from './facts.ts';

export const VERB = /^(get|post|put|patch|delete|head|options)$/i;

/** How one framework declares routes. */
export interface Framework {
  languages: RegExp;
  /** A file whose text does not fit is not looked at. */
  sign: RegExp;
  /** The same for its path. */
  paths?: RegExp;
  read(code: Code, routing: Routing): void;
}

interface Declared {
  router: string;
  methods?: readonly (string | undefined)[];
  path: string;
  name?: string | undefined;
  handlers?: Reference[] | undefined;
  middleware?: Reference[];
}

/** Collects what one file says of its routes. */
export class Routing {
  readonly routers = new Map<string, Router>();
  readonly routes: Route[] = [];
  readonly mounts: Mount[] = [];
  everywhere?: Router;
  /** The expressions that declare a path, which are therefore no requests. */
  readonly declarations = new Set<Node>();
  readonly #code: Code;

  constructor(code: Code) {
    this.#code = code;
  }

  /** The path that an argument declares. One that cannot be read is a hole. */
  path(node: Node | undefined): string {
    if (!node) return '';
    this.declarations.add(node);
    return this.#code.string(node) ?? hole(/\w*$/.exec(this.#code.textOf(node).slice(-80))?.[0]);
  }

  router(name: string, settings: Router = {}): string {
    const known = this.routers.get(name);
    const middleware = [...(known?.middleware ?? []), ...(settings.middleware ?? [])];
    this.routers.set(name, { ...known, ...settings, middleware: middleware.length > 0 ? middleware : undefined });
    return name;
  }

  /** The router that a variable holds. A local one is named after its function. */
  routerIn(variable: Node): string {
    const code = this.#code;
    const assigned = code.assignmentOf(variable);
    if (assigned) return this.routerAssigned(assigned.node, assigned.name);
    return this.routerAssigned(variable, code.textOf(variable));
  }

  routerAssigned(node: Node, name: string): string {
    const { symbol } = this.#code.spot(node);
    return symbol === MODULE || this.#code.isShared(node) ? name : `${symbol} ${name}`;
  }

  /** A router with no name, below another. */
  group(parent: string, path: string, settings: Router = {}): string {
    const child = this.router(`${parent}/${this.routers.size}`, settings);
    this.mounts.push({ router: parent, path, child });
    return child;
  }

  route(call: Call, { methods = [], ...route }: Declared): void {
    const code = this.#code;
    const place = { ...code.spot(call.nameNode), endLine: code.endLine(call.node) };
    for (const method of methods.length > 0 ? methods : [undefined]) {
      const verb = method !== undefined && VERB.test(method) ? method.toUpperCase() : undefined;
      this.routes.push({ ...route, ...place, method: verb });
    }
  }

  /** The methods in `["GET", "POST"]`, `RequestMethod.GET` or `http.MethodGet`. */
  methods(...nodes: (Node | undefined)[]): string[] {
    const texts = nodes.flatMap((node) => itemsOf(node).map(this.#code.textOf));
    return texts.flatMap((text) => /(get|post|put|patch|delete|head|options)\W*$/i.exec(text)?.[1] ?? []);
  }

  /** The code that these arguments name, also inside lists and the calls that wrap it. */
  references(nodes: readonly (Node | undefined)[]): Reference[] {
    const code = this.#code;
    return nodes.flatMap(itemsOf).flatMap((node): Reference[] => {
      if (STRINGS.has(node.type) || FUNCTIONS.has(node.type)) return [];
      const isCode = NAMES.has(node.type) || MEMBERS.has(node.type) || CALLS.has(node.type);
      const words = code
        .textOf(node)
        .slice(0, 200)
        .match(/[A-Za-z_]\w*/g);
      const [line, endLine] = [code.spot(node).line, code.endLine(node)];
      return isCode && words ? [{ name: words.join('.'), line, ...(endLine > line && { endLine }) }] : [];
    });
  }

  /** The last argument as the handler, and those before it as middleware. */
  chain(args: readonly Node[]): Pick<Declared, 'handlers' | 'middleware'> {
    const last = args.at(-1);
    const wrapped = [last, ...(this.#code.callAt(last)?.args ?? [])];
    const isInline = wrapped.some((node) => node && FUNCTIONS.has(node.type));
    const middleware = this.references(args.slice(0, -1));
    return { handlers: isInline ? undefined : this.references([last]), ...(middleware.length > 0 && { middleware }) };
  }

  /** Mounts what an argument stands for: a router of this file, or code elsewhere. */
  mount(node: Node | undefined, mount: Omit<Mount, 'child'>): void {
    if (!node) return;
    const code = this.#code;
    const isHere = code.assignmentOf(node) !== undefined && this.routers.has(this.routerIn(node));
    const loaded = code.callAt(code.valueOf(node) ?? node);
    const module = code.string(loaded && /^(require|import)$/.test(loaded.name) ? loaded.args[0] : node);
    const named = module === undefined ? undefined : { name: module, line: code.spot(node).line, module: true };
    const child = isHere ? this.routerIn(node) : (named ?? this.references([node])[0]);
    if (child) this.mounts.push({ ...mount, child });
  }
}
