// What files that are not source set and use. Only names are kept: a value may be a secret.
import { withoutComments } from '../../languages/comments.ts';
import type { SourceFile } from '../../languages/topic-reader.ts';
import { MODULE } from '../../model/graph.ts';
import type { Spot } from '../contract.ts';
import { entriesOf } from '../data-files.ts';
import { type Mention, spotAt } from '../mentions.ts';
import { isDotenv, isVariable } from './kind.ts';

const SPRING = /(^|\/)(application|bootstrap)(-[\w-]+)?\.(properties|ya?ml)$/;
const TREES =
  /(^|\/)(appsettings(\.\w+)?\.json|config\/(default|production|development|test)\.(json|ya?ml)|config\.ya?ml)$/;
const SCRIPT = /(^|\/)([^/]*Dockerfile[^/]*|Containerfile|Procfile|[^/]*\.(sh|bash))$/;
const BLOCK = /^(env|environment|variables|envs|literals|data|stringData)$/;

const sets = (name: string, spot: Spot, more = {}): Mention => ({
  role: 'provides',
  key: `env:${name}`,
  ...spot,
  ...more,
});

/** A quoted value may span lines, and what stands there is not a name. */
function inDotenv(file: SourceFile): Mention[] {
  const lines = file.text.matchAll(
    /^[ \t\uFEFF]*(?:export[ \t]+)?([A-Za-z_]\w*)[ \t]*=[ \t]*(?:"(?:[^"\\]|\\[^])*"|'[^']*')?/gm,
  );
  return [...lines].flatMap(({ 1: name = '', index }) => (isVariable(name) ? sets(name, spotAt(file, index)) : []));
}

/** By indentation, not by a parser: Helm's templates and the patches inside a kustomization are not YAML. */
function inManifest(text: string): Mention[] {
  const mentions: Mention[] = [];
  let outer: { indent: number; key: string }[] = [];
  let group: string | undefined;
  for (const [at, row] of text.split('\n').entries()) {
    const [, spaces = '', dash = '', key, rest = ''] = /^( *)(- +)?["']?([A-Za-z_][\w.-]*)["']?(.*)/.exec(row) ?? [];
    if (key === undefined) continue;
    const indent = spaces.length + dash.length;
    outer = outer.filter((one) => one.indent < indent);
    const [parent, value] = [outer.at(-1)?.key ?? '', /^: *["']?([\w.-]+)["']? *$/.exec(rest)?.[1]];
    if (outer.length === 1 && parent === 'services') group = key;
    else if (parent === 'metadata' && key === 'name' && outer.at(-2)?.key !== 'template')
      group = value ?? /\.Values\.(\w+)/.exec(rest)?.[1];
    const name = key === 'name' && /^envs?$/.test(parent) ? value : BLOCK.test(parent) ? key : undefined;
    if (name && isVariable(name)) mentions.push(sets(name, { symbol: MODULE, line: at + 1 }, { group }));
    // The lines of a value that is a block of text lie below its key.
    outer.push({ indent, key });
  }
  return mentions;
}

function inScript(file: SourceFile, text: string): Mention[] {
  return [...text.matchAll(/^[ \t]*(ENV|export)[ \t]+((?:.*\\\n)*.*)/gm)].flatMap(({ 0: whole, 1: word, index }) =>
    [
      ...whole
        .replace(/"[^"]*"|'[^']*'/g, (quoted) => quoted.replace(/./g, '-'))
        .matchAll(/(?<=ENV +)\w+(?= )|(?<=\s)\w+(?==)/g),
    ]
      .filter(([name]) => isVariable(name))
      .map((name) => sets(name[0], spotAt(file, index + name.index), word === 'export' ? { incidental: true } : {})),
  );
}

/** `${NAME}` and its forms with a default, and Spring's `${some.key}`. */
export function placeholdersIn(text: string, spot: (offset: number) => Spot, isSpring: boolean): Mention[] {
  const pattern = /(?<!\$)\$\{([A-Za-z_][\w.-]*?)(:?\?|[:+=-](?<=:|[A-Z\d].)|\})|\$\{\{ *env\.(\w+)/g;
  return [...text.matchAll(pattern)].flatMap(({ 1: braced, 2: end = '', 3: inWorkflow, index }): Mention | [] => {
    const name = braced ?? inWorkflow ?? '';
    if (!isVariable(name) && !isSpring) return [];
    const optional = isSpring ? end !== '}' : !end.endsWith('?');
    return { role: 'names', key: `${isVariable(name) ? 'env' : 'config'}:${name}`, ...spot(index), optional };
  });
}

function inConfiguration(file: SourceFile, text: string): Mention[] {
  const keys = file.path.endsWith('.properties')
    ? Array.from(text.matchAll(/(?<!\\\n)^[ \t]*([\w.-]+)[ \t]*[=:]/gm), (row) => ({
        key: row[1],
        line: file.lineAt(row.index),
      }))
    : entriesOf(file).flatMap(({ keys: path, line }) =>
        path.some((key) => !/^[a-z_][\w.-]*$/i.test(key)) ? [] : { key: path.join('.'), line },
      );
  return keys.map(({ key, line }) => ({ role: 'provides', key: `config:${key}`, symbol: MODULE, line }));
}

export function readDocument(file: SourceFile): Mention[] {
  const { path } = file;
  const isManifest =
    /\.ya?ml$/.test(path) && /\b(envs?|environment|variables|literals|data|stringData):|\$\{/.test(file.text);
  const [isSpring, isTree, isScript] = [SPRING.test(path), TREES.test(path), SCRIPT.test(path)];
  if (!(isManifest || isSpring || isTree || isScript || isDotenv(path))) return [];
  const text = withoutComments(path, file.text);
  const lines = text.split('\n');
  // Blanking comments moves offsets, but not lines.
  const used = lines.flatMap((row, at) => {
    const spot = { symbol: MODULE, line: at + 1 };
    return placeholdersIn(isScript ? row.replace(/\$([A-Z]\w+)/g, '$${$1}') : row, () => spot, isSpring);
  });
  if (isSpring || isTree) return [...inConfiguration(file, file.text), ...used];
  if (isScript) {
    const own = new Set(text.match(/(?<![\w$])[A-Z]\w+(?==)|(?<=^(?:ARG|ENV) )\w+/gm));
    return [...inScript(file, file.text), ...used.filter(({ key }) => !own.has(key.slice('env:'.length)))];
  }
  return [...(isManifest ? inManifest(text) : inDotenv(file)), ...used.map((use) => ({ ...use, passive: true }))];
}
