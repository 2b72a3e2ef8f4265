import { posix } from 'node:path';
import type { SourceFile, TopicReader } from '../../languages/topic-reader.ts';
import { type Code, codeOf } from '../code/code.ts';
import { enclosing, fieldIn, MEMBERS, type Node, pairIn, partsOf, visit } from '../code/nodes.ts';
import { withoutEmpty } from '../contract.ts';
import { distinct, groupOf, spotAt } from '../mentions.ts';
import { PROTOBUF, type ProtobufFacts, type Word } from './facts.ts';
import { readSchema } from './schema.ts';

const GENERATED = /^(.*?)(?:(?:_grpc)?\.pb(?:\.\w+)+|_pb2(?:_grpc)?\.pyi?|(?:_grpc|_services)?_pb(?:\.d)?\.\w+)$/;
const SIGN = /[gG]rpc|[pP]rotobuf|_pb2|pb\.[A-Z]|pb"|_pb["'./]|[/.]protos?\b|genproto/;
/** How each language's generated code calls the base of a service. */
const SERVES =
  /\b(?:Register|Unimplemented)(\w+)Server\b|\b(?:add_)?(\w+?)Servicer|\b(\w+?)(?:Coroutine)?ImplBase\b|\b(\w+)\.\4Base\b/g;
const ACCESSOR = /^(get|set|has|add|clear|put)[A-Z]|^[A-Z]/;

/** The last word of an expression, or for a call the word that is called. A builder stands for its message. */
function wordOf(code: Code, node: Node | undefined): string | undefined {
  if (!node) return undefined;
  const call = code.callAt(node);
  if (call?.receiver && /^(newBuilder$|(set|add|put|clear)[A-Z])/.test(call.name)) return wordOf(code, call.receiver);
  return call ? call.name : /(\w+)\W*$/.exec(code.file.text.slice(Math.max(node.start, node.end - 80), node.end))?.[1];
}

/** The type that a key or a keyword helps to build. */
function builtBy(code: Code, key: Node): string | undefined {
  const outer = enclosing(
    key,
    (node) =>
      node.type === 'composite_literal' || code.callAt(node) !== undefined || /^(object|block)$/.test(node.type),
  );
  if (outer?.type === 'object') return wordOf(code, outer.parent && pairIn(outer.parent)?.[0]);
  return outer?.type === 'composite_literal' ? wordOf(code, fieldIn(outer, 'type')) : code.callAt(outer)?.name;
}

function wordsIn(code: Code): Pick<ProtobufFacts, 'words' | 'types'> {
  const [words, types] = [[] as Word[], [] as NonNullable<ProtobufFacts['types']>];
  const add = (node: Node | undefined, on: string | undefined, called?: boolean) => {
    const name = node && node.children.length === 0 ? code.textOf(node) : '';
    if (node && /^[a-z]\w+$/i.test(name) && on !== 'self' && on !== 'this')
      words.push({ name, on, called, ...code.spot(node) });
  };
  visit(code.root, (node) => {
    const call = code.callAt(node);
    if (node.children.length === 0) {
      const name = /identifier$|^constant$|^name$/.test(node.type) ? code.textOf(node) : '';
      if (/^(?:[A-Z][a-z]|add_[A-Z])/.test(name)) types.push({ name, ...code.spot(node) });
      if (node.type.startsWith('shorthand_property')) add(node, builtBy(code, node));
    } else if (call) {
      const on = wordOf(code, call.receiver);
      if (on && (ACCESSOR.test(call.name) || /stub|client|service/i.test(on))) add(call.nameNode, on, true);
    } else if (MEMBERS.has(node.type)) {
      const parts = partsOf(node);
      if (node.field !== 'function') add(parts.at(-1), wordOf(code, parts[0]));
    } else {
      const isKeyed =
        node.type === 'pair_pattern' ||
        (node.type === 'assignment_expression' && node.parent?.type === 'initializer_expression');
      const key = isKeyed ? partsOf(node)[0] : node.type === 'expression_list' ? undefined : pairIn(node)?.[0];
      if (key) add(key, builtBy(code, key));
    }
  });
  return {
    words: distinct(words, ({ symbol, on, name }) => `${symbol} ${on} ${name}`),
    types: distinct(types, ({ symbol, name }) => `${symbol} ${name}`),
  };
}

function servicesIn(code: Code): ProtobufFacts['serves'] {
  const given = code.calls(/^addService$/).flatMap(({ args: [definition, handlers] }) => {
    const service = definition && /(\w+?)(?:\.service|(?<=Service)Service)$/.exec(code.textOf(definition))?.[1];
    const methods = partsOf(handlers && (code.valueOf(handlers) ?? handlers)).map((entry) => {
      const [key, value] = pairIn(entry) ?? [fieldIn(entry, 'name') ?? entry, entry];
      const handler = /^[\w.]*?(\w+)(?:\.bind\(.*\))?$/.exec(code.textOf(value))?.[1] ?? '';
      return { name: code.textOf(key), handler, ...code.spot(key) };
    });
    return service ? { service, methods } : [];
  });
  return [
    ...given,
    ...[...new Set(Array.from(code.file.text.matchAll(SERVES), groupOf))].map((service) => ({ service })),
  ];
}

const methodsIn = (file: SourceFile) =>
  Array.from(
    file.text.matchAll(/^[^#\n/]*\/([a-z][\w.]*\.[A-Z]\w+)\/([A-Z]\w+)/gm),
    ({ 1: service, 2: method, index }) => ({ name: `${service}.${method}`, ...spotAt(file, index) }),
  );

function factsOf(file: SourceFile): ProtobufFacts {
  const { path, text, language } = file;
  if (path.endsWith('.proto')) return readSchema(file);
  if (!language) return /\.ya?ml$/.test(path) ? { methods: methodsIn(file) } : {};
  const stem = GENERATED.exec(posix.basename(path))?.[1];
  const head = text.slice(0, 2000);
  const source = /DO NOT EDIT|@generated/.test(head)
    ? /\b(?:[sS]ource:|from file|protobuf file) "?(\S+\.proto)/.exec(head)?.[1]
    : undefined;
  if (stem ?? source) return { source: source ?? `${stem}.proto` };
  const code = SIGN.test(text) && codeOf(file);
  return code
    ? { ...wordsIn(code), serves: /Servicer|Server\b|Base\b|addService/.test(text) ? servicesIn(code) : [] }
    : {};
}

export const protobufReader: TopicReader<ProtobufFacts> = {
  topic: PROTOBUF,
  read: (file) => withoutEmpty(factsOf(file)),
};
