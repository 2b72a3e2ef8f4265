import { posix } from 'node:path';
import { MODULE, type SymbolId } from '../../model/graph.ts';
import { lastWord, symbolId } from '../../model/symbol-id.ts';
import type { PlacedSymbol, Provision, Surroundings } from '../contract.ts';
import { nearest } from '../surroundings.ts';
import type { HttpFacts, Mount, Reference, Route } from './facts.ts';
import { declaredPath, httpKey } from './paths.ts';

/** What the routers above a route add to it. */
interface Position {
  prefix: string;
  namespace: string;
  open: boolean;
  middleware: SymbolId[];
}

/** Routers that mount each other many times over would give a number of paths that grows without bound. */
const MOST_POSITIONS = 32;

const withoutExtension = (path: string) => path.replace(/(\/(index|__init__))?\.\w+$/, '');
const joined = (prefix: string, path: string) => (prefix === '' || path === '' ? prefix + path : `${prefix}/${path}`);

/** Follows mounts from file to file, and gives each route its whole path. */
export class Mounting {
  readonly #files: ReadonlyMap<string, HttpFacts>;
  readonly #repository: Surroundings;
  readonly #fill: (text: string, path: string) => string;
  readonly #parents = new Map<string, { path: string; mount: Mount }[]>();
  readonly #positions = new Map<string, Position[]>();

  /** `fill` puts the values of constants into a text's holes. */
  constructor(
    files: ReadonlyMap<string, HttpFacts>,
    repository: Surroundings,
    fill: (text: string, path: string) => string,
  ) {
    this.#files = files;
    this.#repository = repository;
    this.#fill = fill;
    for (const [path, { mounts = [] }] of files) {
      for (const mount of mounts) {
        for (const child of this.#childrenOf(path, mount))
          if (child !== symbolId(path, mount.router))
            this.#parents.set(child, [...(this.#parents.get(child) ?? []), { path, mount }]);
      }
    }
  }

  /** The routers of a file that none of its others holds. */
  #topRouters(path: string): string[] {
    const { routes = [], mounts = [] } = this.#files.get(path) ?? {};
    const names = new Set([...routes, ...mounts].map(({ router }) => router));
    return [...names].filter((name) => !mounts.some(({ child }) => child === name));
  }

  #filesOf(module: string, from: string): string[] {
    const isRelative = module.startsWith('.');
    const wanted = isRelative
      ? posix.join(posix.dirname(from), module).replace(/\.[cm]?[jt]s$/, '')
      : module.replaceAll('.', '/');
    const fits = (path: string) => path === wanted || (!isRelative && path.endsWith(`/${wanted}`));
    const found = [...this.#files.keys()].flatMap((path) => (fits(withoutExtension(path)) ? { path } : []));
    return nearest(found, from, this.#repository).map(({ path }) => path);
  }

  #childrenOf(from: string, { router, child }: Mount): string[] {
    if (typeof child === 'string') return [symbolId(from, child)];
    const all = (path: string) => this.#topRouters(path).map((name) => symbolId(path, name));
    if (child.module) return this.#filesOf(child.name, from).flatMap(all);
    const used = this.#repository.usedAt(from, child.line, child.endLine);
    const targets = used.filter(({ path, name }) => !(path === from && name === router) && this.#files.has(path));
    const held = targets.flatMap(({ path, name }) =>
      this.#topRouters(path).flatMap((own) => (own === name || own.startsWith(`${name} `) ? symbolId(path, own) : [])),
    );
    const wholeFiles = targets.filter(({ path, kind }) => path !== from && (kind === 'module' || kind === 'variable'));
    return held.length > 0 ? held : wholeFiles.flatMap(({ path }) => all(path));
  }

  #symbolsOf(path: string, { name, line, endLine, global }: Reference): readonly PlacedSymbol[] {
    const repository = this.#repository;
    if (global) {
      const all = repository.named(lastWord(name)).filter((symbol) => symbol.name === name);
      const own = all.filter((symbol) => symbol.path === path);
      return own.length > 0 ? own : nearest(all, path, repository);
    }
    const words = new Set(name.split('.'));
    const used = repository.usedAt(path, line, endLine).filter(({ kind }) => kind !== 'module');
    const named = used.filter((symbol) => words.has(lastWord(symbol.name)));
    // An import may have given it another name.
    const found =
      named.length > 0 ? named : used.filter((symbol) => symbol.path !== path && symbol.kind !== 'variable');
    const code = found.filter(({ kind }) => kind !== 'variable' && kind !== 'field');
    return code.length > 0 ? code : found;
  }

  /** A class stands for its methods too, since the framework chooses among them. */
  #idsOf(path: string, references: readonly Reference[] = []): SymbolId[] {
    const symbols = references.flatMap((reference) => this.#symbolsOf(path, reference));
    const members = symbols.flatMap((type) =>
      type.kind === 'class' && !symbols.some(({ name }) => name.startsWith(`${type.name}.`))
        ? this.#repository
            .symbolsIn(type.path)
            .filter(({ name, kind }) => kind === 'method' && name.startsWith(`${type.name}.`))
        : [],
    );
    const ids = [...symbols, ...members].filter(({ path: home, name }) => !this.#files.get(home)?.routers?.[name]);
    return ids.map((symbol) => symbolId(symbol.path, symbol.name));
  }

  #top(path: string, isRoot: boolean): Position {
    const project = this.#repository.projectOf(path);
    const shared = [...this.#files].filter(
      ([other, { everywhere }]) => everywhere && this.#repository.projectOf(other) === project,
    );
    return {
      prefix: shared.map(([, { everywhere }]) => everywhere?.prefix).find(Boolean) ?? '',
      namespace: '',
      open: !isRoot,
      middleware: shared.flatMap(([other, { everywhere }]) => this.#idsOf(other, everywhere?.middleware)),
    };
  }

  #positionsOf(path: string, name: string): Position[] {
    const id = symbolId(path, name);
    const known = this.#positions.get(id);
    if (known) return known;
    this.#positions.set(id, []);
    const { root = false, prefix = '', namespace, middleware } = this.#files.get(path)?.routers?.[name] ?? {};
    const own = this.#idsOf(path, middleware);
    const enter = (outer: Position, from: string, mount?: Mount): Position => ({
      prefix: [this.#fill(mount?.path ?? '', from), mount?.replaces ? '' : this.#fill(prefix, path)].reduce(
        joined,
        outer.prefix,
      ),
      namespace: outer.namespace + (mount?.namespace ?? namespace ?? ''),
      open: outer.open,
      middleware: [...outer.middleware, ...own],
    });
    const mounted = (this.#parents.get(id) ?? []).flatMap(({ path: from, mount }) =>
      this.#positionsOf(from, mount.router).map((outer) => enter(outer, from, mount)),
    );
    const positions = mounted.length > 0 ? mounted.slice(0, MOST_POSITIONS) : [enter(this.#top(path, root), path)];
    this.#positions.set(id, positions);
    return positions;
  }

  /** One provision for each path of the route, and one for each of its names. */
  provisionsOf(path: string, route: Route): Provision[] {
    const { symbol, line, endLine, name } = route;
    const standIn = this.#files.get(path)?.describes;
    const isHere = symbol === MODULE || this.#repository.symbolsIn(path).some((other) => other.name === symbol);
    const own = standIn ? [] : [symbolId(path, isHere ? symbol : MODULE)];
    const handlers = route.handlers ? this.#idsOf(path, route.handlers) : own;
    return this.#positionsOf(path, route.router).flatMap((position) => {
      const whole = declaredPath(joined(position.prefix, this.#fill(route.path, path)));
      const middleware = [...new Set([...position.middleware, ...this.#idsOf(path, route.middleware)])];
      const provision = { path, symbol, line, endLine, handlers, middleware, standIn };
      const byPath = { ...provision, key: httpKey(route.method, whole.path), open: whole.open || position.open };
      return name ? [byPath, { ...provision, key: `route:${position.namespace}${name}` }] : [byPath];
    });
  }
}
