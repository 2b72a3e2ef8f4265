import type { SourceFile, TopicReader } from '../../languages/topic-reader.ts';
import { MODULE } from '../../model/graph.ts';
import type { Call } from '../code/calls.ts';
import { type Code, codeOf } from '../code/code.ts';
import { enclosing, fieldIn, type Node, pairIn, partsOf, visit } from '../code/nodes.ts';
import { distinct, groupOf, type Mention, spotAt } from '../mentions.ts';
import { HOLE } from '../spelling.ts';
import { templates } from './kind.ts';
import { expressionsOf, markupOf } from './markup.ts';

const INCLUDES = new RegExp(
  [
    String.raw`\{%-?\s*(?:extends|include|import|from|embed|render)\s+["']([\w./-]+)["']`,
    String.raw`\{\{-?\s*(?:template|block)\s+"([\w./-]+)"`,
    String.raw`\{\{>\s*([\w./-]+)`,
    String.raw`\b(?:th:(?:replace|insert|include)|layout:decorate)="(?:~\{)?\s*([\w./-]+)`,
    String.raw`(?:@(?:extends|include|component)|<%[-=]?\s*(?:include|render))[( ]\s*(?:partial:\s*)?["']([\w./-]+)["']`,
    String.raw`<(?:partial name=|#(?:include|import) )"([\w./-]+)"`,
  ].join('|'),
  'g',
);
/** A filter after its bar, or the first word of a tag or of a Go action. */
const FILTERS = /(?<!\|)\|\s*([a-zA-Z_]\w*)|^\{%-?\s*(\w+)|(?:^\{\{[-#]?|\()\s*([a-zA-Z]\w*)(?=\s+[\w.$"(])/g;
const KEYWORDS =
  /^(end\w*|if|el(se|if)|for|empty|block|extends|include|load|with|url|static|set|range|template|define|not|and|or)$/;

function inTemplate(file: SourceFile, markup: string): Mention[] {
  const found = (pattern: RegExp) => [...markup.matchAll(pattern)];
  const mentions: Mention[] = [
    { role: 'provides', key: `template:${file.path}`, symbol: MODULE, line: 1, alias: true },
  ];
  for (const { 1: name, index } of found(/\{\{-?\s*define\s+"([\w./-]+)"/g))
    mentions.push({ role: 'provides', key: `template:${name}`, ...spotAt(file, index), alias: true });
  for (const match of found(INCLUDES))
    mentions.push({ role: 'loads', key: `template:${groupOf(match)}`, ...spotAt(file, match.index) });
  for (const { 1: names = '', index } of found(/\{%\s*load\s+(?:[\w ]+ from )?([\w ]+)%\}/g))
    for (const name of names.trim().split(/ +/))
      mentions.push({ role: 'names', key: `library:${name}`, ...spotAt(file, index) });
  for (const { text, index } of expressionsOf(file))
    for (const match of text.matchAll(FILTERS))
      if (!KEYWORDS.test(groupOf(match)))
        mentions.push({ role: 'loads', key: `filter:${groupOf(match)}`, ...spotAt(file, index + match.index) });
  return distinct(mentions, ({ role, key, line }) => `${role} ${key} ${line}`);
}

const FILE_NAME = /\.(html?|jinja2?|j2|twig|njk|ejs|hbs|pug|liquid|tmpl|gohtml|tpl|ftlh?|cshtml)["'`]/;
const RENDERS =
  /^(render(_template|_to_string|_block)?|get_template|TemplateResponse|ExecuteTemplate|HTML|view|View|PartialView|ModelAndView|setViewName)$/;
const RENDER_SIGN =
  /\b(render\w*|get_template|ExecuteTemplate|HTML|[vV]iew|PartialView|ModelAndView|setViewName)\(|\brender ['"p]|@Controller\b/;
const NAME = /^(?:[\w./-]|\$\{\w*\})+$/;

/** A Spring controller returns the name of its view. */
function returnedViews(code: Code): Node[] {
  const nodes: Node[] = [];
  if (code.calls(/^Controller$/).length === 0) return nodes;
  visit(code.root, (node) => {
    const method =
      node.type.startsWith('return') && enclosing(node, ({ type }) => /^(method|function)_decl/.test(type));
    if (method && !code.textOf(method).includes('@ResponseBody')) nodes.push(...partsOf(node));
  });
  return nodes;
}

function templatesIn(code: Code): Mention[] {
  const given = (call: Call) =>
    call.option('template_name', 'partial', 'template') ??
    call.args.slice(0, 2).find((node) => code.string(node)) ??
    [];
  const isNamed = (call: Call) => call.name !== 'View' || code.language === 'csharp';
  const rendered = [...code.calls(RENDERS).filter(isNamed).flatMap(given), ...returnedViews(code)];
  const expected = code.calls(/^name$/).flatMap((call) => (call.on === 'view()' ? call.args : []));
  const mention = (node: Node, loose: boolean): Mention | [] => {
    const name = code.string(node)?.replace(/ ::.*/, '');
    if (!name || !NAME.test(name) || !/\w\w/.test(name.replace(HOLE, '').replace(/\.\w+$/, ''))) return [];
    return { role: 'loads', key: `template:${name}`, ...code.spot(node), ...(loose && { loose }) };
  };
  return distinct(
    [
      ...[...rendered, ...expected].flatMap((node) => mention(node, false)),
      ...code.stringsLike(FILE_NAME).flatMap(({ node }) => mention(node, true)),
    ],
    ({ key, line }) => `${key} ${line}`,
  );
}

const FILTER_SIGN =
  /register\.(filter|\w*tag)|template_(filter|global)|\.(filters|globals)\[|FuncMap|addFilter|registerHelper|Twig(Filter|Function)/;
const REGISTERS = /^(addFilter|registerHelper|TwigFilter|TwigFunction|add_template_(filter|global))$/;

function filtersIn(code: Code): Mention[] {
  const mentions: Mention[] = [];
  const provide = (name: string | undefined, node: Node, alias: boolean, handler?: Node) => {
    const own = handler && code.textOf(handler);
    const handlers = own && /^\w+$/.test(own) ? [`${code.file.path}#${own}`] : undefined;
    if (name) mentions.push({ role: 'provides', key: `filter:${name}`, ...code.spot(node), alias, handlers });
  };
  visit(code.root, (node) => {
    if (
      node.type === 'decorator' &&
      /^@(register\.(filter|\w*tag)|\w+\.(app_)?template_(filter|global))\b/.test(code.textOf(node))
    ) {
      const call = code.callAt(partsOf(node)[0]);
      const given = call?.option('name') ?? (call?.name === 'inclusion_tag' ? undefined : call?.args[0]);
      provide(code.string(given) ?? code.spot(node).symbol.split('.').at(-1), node, true);
    } else if (node.type === 'composite_literal' && /^\w+\.FuncMap\{/.test(code.textOf(node))) {
      for (const [key, value] of partsOf(fieldIn(node, 'body')).flatMap((entry) => [pairIn(entry) ?? []]))
        if (key) provide(code.string(key), key, false, value);
    }
  });
  for (const call of [...code.calls(REGISTERS), ...code.calls(/^(filter|tag)$/).filter(({ on }) => on === 'register')])
    if (!call.isAnnotation) provide(code.string(call.args[0]), call.node, false, call.args[1]);
  for (const [target, [first]] of code.assignments)
    if (first) provide(/\.(?:filters|globals)\[["'](\w+)["']\]$/.exec(target)?.[1], first.node, false, first.value);
  const library = /\/templatetags\/(\w+)\.py$/.exec(code.file.path)?.[1];
  if (library) mentions.push({ role: 'provides', key: `library:${library}`, symbol: MODULE, line: 1, alias: true });
  return mentions;
}

export const templateReader: TopicReader<Mention[]> = {
  topic: templates.topic,
  read(file) {
    const markup = markupOf(file);
    if (markup !== undefined) return inTemplate(file, markup);
    if (!file.syntax) return undefined;
    const [renders, registers] = [
      FILE_NAME.test(file.text) || RENDER_SIGN.test(file.text),
      FILTER_SIGN.test(file.text),
    ];
    const code = (renders || registers) && codeOf(file);
    return code ? [...(renders ? templatesIn(code) : []), ...(registers ? filtersIn(code) : [])] : undefined;
  },
};
