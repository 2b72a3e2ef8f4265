import type { SourceFile } from '../../languages/topic-reader.ts';
import { MODULE } from '../../model/graph.ts';
import { entriesOf, isData } from '../data-files.ts';
import { hole } from '../spelling.ts';
import { markupOf } from '../templates/markup.ts';
import type { HttpFacts, PathUse, Route } from './facts.ts';
import { VERB } from './routing.ts';

const ROUTE_NAME =
  /\{%-?\s*url\s+["']([\w:.-]+)["']|\b(?:url_for|route|path)\(\s*["'](\.?[\w:.-]+)["']|\b(\w+)_(?:path|url)\b(?=[^<>]*%>)/g;
const LINK =
  /\b(href|action|hx-(?:get|post|put|patch|delete))=(["'])((?:\{\{.*?\}\}|(?!\2).)*)\2|\bfetch\(\s*(["'`])(.*?)\4/g;
const COMPUTED = /\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|__\$\{.*?\}__/g;
const OPERATIONS = /(^|\/)(Dockerfile[^/]*|Makefile|Procfile|[^/]*\.(sh|ya?ml|toml|conf|http|tf))$/;

/** The routes that a template names or links to. */
function inTemplate(file: SourceFile, markup: string): HttpFacts {
  const spot = (offset: number) => ({ symbol: MODULE, line: file.lineAt(offset) });
  const names = [...markup.matchAll(ROUTE_NAME)].map((found) => ({
    ...spot(found.index),
    name: found[1] ?? found[2] ?? found[3] ?? '',
  }));
  const paths = [...markup.matchAll(LINK)].flatMap(({ index, 1: attribute, 3: link, 5: fetched }): PathUse[] => {
    // Thymeleaf writes `@{/owners/{id}(id=${owner.id})}`.
    const path = (link ?? fetched ?? '').replace(COMPUTED, hole()).replace(/^@\{\|?(.*?)\|?(\(.*\))?\}$/, '$1');
    const method =
      attribute === 'href' ? 'GET' : attribute?.startsWith('hx-') ? attribute.slice(3).toUpperCase() : undefined;
    return /^(\$\{\})?\/(?!\/)/.test(path) ? [{ ...spot(index), how: 'link', method, path }] : [];
  });
  return { names, paths };
}

function inOpenApi(file: SourceFile): HttpFacts {
  const entries = entriesOf(file);
  const base = entries.find(({ keys }) => /^(basePath|servers\.0\.url)$/.test(keys.join('.')))?.value ?? '';
  const routes = entries.flatMap(({ keys: [top, path, method = '', more], line }): Route[] => {
    if (top !== 'paths' || !VERB.test(method) || more !== undefined) return [];
    const whole = `${base.replace(/^\w+:\/\/[^/]*|\/$/g, '')}${path}`;
    return [{ router: 'paths', method: method.toUpperCase(), path: whole, symbol: MODULE, line, endLine: line }];
  });
  const paths = routes.map(({ symbol, line, method, path }): PathUse => ({ symbol, line, method, path, how: 'link' }));
  return { describes: true, routers: { paths: { root: true } }, routes, paths };
}

/** Health checks, probes and the addresses in scripts. */
function inOperations({ text, lineAt }: SourceFile): HttpFacts {
  const found = text.matchAll(
    /\bhttps?:\/\/[\w.:${}-]+\/[^\s"'`,\]?;)]*|(?<=httpGet:\s+(?:port:.*\s+)?path: ["']?)\/[^\s"'?]*/g,
  );
  const paths = [...found].flatMap(({ 0: address, index }): PathUse[] => {
    const isComment = /(^|\s)#/.test(text.slice(text.lastIndexOf('\n', index) + 1, index));
    const isOutside = /^\w+:\/\/[\w.-]+\.(?!local|internal|svc)[a-z]+[:/]/.test(address);
    const path = address.replace(/\$(\w+)/g, hole());
    return isComment || isOutside ? [] : [{ symbol: MODULE, line: lineAt(index), how: 'link', path }];
  });
  return { paths };
}

/** What a file that is not source says of routes. */
export function readDocument(file: SourceFile): HttpFacts {
  const markup = markupOf(file);
  if (markup !== undefined) return inTemplate(file, markup);
  if (isData(file.path) && /^[\s{]*"?(openapi|swagger)"?\s*:\s*["']?\d/m.test(file.text)) return inOpenApi(file);
  return OPERATIONS.test(file.path) && !/lock\b/.test(file.path) ? inOperations(file) : {};
}
