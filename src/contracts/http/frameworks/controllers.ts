import { lastWord, ownerName } from '../../../model/symbol-id.ts';
import type { Call } from '../../code/calls.ts';
import type { Code } from '../../code/code.ts';
import { enclosing, itemsOf } from '../../code/nodes.ts';
import type { Framework, Routing } from '../routing.ts';

/** Frameworks in which a class's annotation gives a prefix, and its methods' annotations the routes. */
interface Style {
  languages: RegExp;
  sign: RegExp;
  /** Group 1, if it has one, is the method. */
  annotations: RegExp;
  /** Marks a method that runs before the routes of its class. */
  before?: RegExp;
  /** Names the code that runs before a route, or before the routes of a class. */
  guards?: RegExp;
  /** A path that starts with a slash leaves out the prefix of its class. */
  absolute?: boolean;
  more?(code: Code, routing: Routing): void;
}

function isOnClass({ node }: Call): boolean {
  const owner = enclosing(node, ({ type }) => /(_declaration|_definition|class_body|export_statement)$/.test(type));
  return /class_declaration|interface_declaration|export_statement/.test(owner?.type ?? '');
}

function pathsOf(call: Call, routing: Routing): string[] {
  const paths = itemsOf(call.args[0] ?? call.option('value', 'path', 'template')).map((node) => routing.path(node));
  return paths.length > 0 ? paths : [''];
}

function readControllers(style: Style, code: Code, routing: Routing): void {
  const annotated = (name: RegExp | undefined) => (name ? code.calls(name).filter((call) => call.isAnnotation) : []);
  const symbolOf = (call: Call) => code.spot(call.node).symbol;
  const all = annotated(style.annotations);
  const guards = Map.groupBy(annotated(style.guards), symbolOf);
  const guardsOf = (symbol: string) => routing.references(guards.get(symbol)?.flatMap(({ args }) => args) ?? []);
  const prefixes = Map.groupBy(all.filter(isOnClass), symbolOf);
  const onMethods = all.filter((call) => !isOnClass(call));
  const verbOf = (call: Call) => style.annotations.exec(call.name)?.[1];

  for (const [symbol, calls] of Map.groupBy(onMethods, symbolOf)) {
    const owner = ownerName(symbol) ?? symbol;
    const before = annotated(style.before).filter((call) => ownerName(symbolOf(call)) === owner);
    const own = before.map((call) => ({ name: symbolOf(call), line: code.spot(call.node).line, global: true }));
    if (!routing.routers.has(owner)) routing.router(owner, { root: true, middleware: [...own, ...guardsOf(owner)] });
    const tokens = { '[controller]': lastWord(owner).replace(/Controller$/, ''), '[action]': lastWord(symbol) };
    // `[HttpGet] [Route("a")]` is one route.
    const routed = calls.filter((call) => call.args.length > 0);
    const lent = calls.filter((call) => !routed.includes(call)).flatMap((call) => verbOf(call) ?? []);
    for (const call of routed.length > 0 ? routed : calls) {
      const verb = verbOf(call);
      const methods = verb ? [verb] : [...lent, ...routing.methods(call.option('method', 'methods'))];
      for (const prefix of prefixes.get(owner)?.flatMap((one) => pathsOf(one, routing)) ?? ['']) {
        for (const rest of pathsOf(call, routing)) {
          const whole = style.absolute && /^~?\//.test(rest) ? rest.replace('~', '') : `${prefix}/${rest}`;
          const path = Object.entries(tokens).reduce((text, [token, word]) => text.replace(token, word), whole);
          const name = code.string(call.option('name', 'Name'));
          routing.route(call, { router: owner, methods, path, name, middleware: guardsOf(symbol) });
        }
      }
    }
  }
  style.more?.(code, routing);
}

const framework = (style: Style): Framework => ({
  ...style,
  read: (code, routing) => readControllers(style, code, routing),
});

export const spring = framework({
  languages: /^(java|kotlin)$/,
  // A Feign client has the same annotations, and serves nothing.
  sign: /^(?![^]*@FeignClient)[^]*@\w+Mapping\b/,
  annotations: /^(?:(Get|Post|Put|Patch|Delete)|Request)Mapping$/,
  before: /^(ModelAttribute|InitBinder|ExceptionHandler)$/,
});

export const nest = framework({
  languages: /^(javascript|typescript)$/,
  sign: /@Controller\(|setGlobalPrefix\(/,
  annotations: /^(?:(Get|Post|Put|Patch|Delete|Head|Options)|All|Controller)$/,
  guards: /^Use(Guards|Interceptors|Pipes|Filters)$/,
  more(code, routing) {
    for (const { args } of code.calls(/^setGlobalPrefix$/)) routing.everywhere = { prefix: routing.path(args[0]) };
  },
});

export const aspNet = framework({
  languages: /^csharp$/,
  sign: /[[,] ?(Http(Get|Post|Put|Patch|Delete)|Route)\b/,
  annotations: /^(?:Http(Get|Post|Put|Patch|Delete|Head|Options)|Route)$/,
  absolute: true,
});

export const symfony = framework({ languages: /^php$/, sign: /#\[Route\(/, annotations: /^Route$/ });
