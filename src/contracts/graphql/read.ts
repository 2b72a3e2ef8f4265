import { createRequire } from 'node:module';
import type * as GraphQl from 'graphql';
import type { SourceFile, TopicReader } from '../../languages/topic-reader.ts';
import type { Call } from '../code/calls.ts';
import { type Code, codeOf, isScript } from '../code/code.ts';
import { fieldIn, type Node, pairIn, partsOf, visit } from '../code/nodes.ts';
import { type Spot, withoutEmpty } from '../contract.ts';
import { spotAt } from '../mentions.ts';
import { capitalised, HOLE } from '../spelling.ts';
import { graphql, type GraphQlFacts } from './kind.ts';

type Facts = Required<GraphQlFacts>;

/** Readers cannot wait, and most runs need no GraphQL parser. */
const load = (): typeof GraphQl => createRequire(import.meta.url)('graphql');

function parsed(text: string): GraphQl.DocumentNode | undefined {
  const { parse, GraphQLError } = load();
  try {
    return parse(text);
  } catch (error) {
    // A string may only look like a document, and an unfinished one says nothing sure.
    if (error instanceof GraphQLError || error instanceof RangeError) return undefined;
    throw error;
  }
}

const typeName = (type: GraphQl.TypeNode): string => ('type' in type ? typeName(type.type) : type.name.value);

function readDocument(text: string, spotOf: (offset: number) => Spot, { declared, selected }: Facts): void {
  const at = ({ loc }: GraphQl.ASTNode) => spotOf(loc?.start ?? 0);
  function select(set: GraphQl.SelectionSetNode | undefined, path: string): void {
    for (const one of set?.selections ?? []) {
      if (!('alias' in one || one.kind === 'Field')) {
        if ('selectionSet' in one) select(one.selectionSet, one.typeCondition?.name.value ?? path);
        continue;
      }
      const own = `${path}.${one.name.value}`;
      selected.push({ path: own, ...at(one.name) });
      for (const { name } of one.arguments ?? []) selected.push({ path: `${own}.@${name.value}`, ...at(name) });
      select(one.selectionSet, own);
    }
  }
  for (const definition of parsed(text)?.definitions ?? []) {
    if ('selectionSet' in definition) {
      const isOperation = 'operation' in definition;
      const root = isOperation ? capitalised(definition.operation) : definition.typeCondition.name.value;
      const inputs = (definition.variableDefinitions ?? []).map(({ type }) => ({ path: typeName(type), ...at(type) }));
      selected.push(...inputs, ...(isOperation ? [] : [{ path: root, ...at(definition.typeCondition) }]));
      select(definition.selectionSet, root);
    } else if ('operationTypes' in definition) {
      for (const { operation, type } of definition.operationTypes ?? [])
        declared.push({ name: `@${capitalised(operation)}`, type: type.name.value, ...at(type) });
    } else if ('name' in definition && definition.kind !== 'DirectiveDefinition') {
      const owner = definition.name.value;
      if (!definition.kind.endsWith('Extension')) declared.push({ name: owner, ...at(definition.name) });
      for (const field of ('fields' in definition && definition.fields) || []) {
        const name = `${owner}.${field.name.value}`;
        declared.push({ name, type: typeName(field.type), ...at(field.name) });
        for (const argument of ('arguments' in field && field.arguments) || [])
          declared.push({ name: `${name}.@${argument.name.value}`, ...at(argument.name) });
      }
    }
  }
}

const DOCUMENT = String.raw`\s*(?:#graphql|(?:query|mutation|subscription)\s*\w*\s*[({]|fragment \w+ on |(?:extend )?type \w+ \{)`;
const STARTS = new RegExp(String.raw`^\w*["'\x60]+${DOCUMENT}`);
const SIGN = new RegExp(
  String.raw`["'\x60]${DOCUMENT}|\b(?:gql|graphql)[(\x60]|\b(?:Query|Mutation): *\{|@(?:Query|Mutation|Schema)Mapping|\bariadne\b`,
);

/** Apollo's map of resolvers, Spring's mappings and Ariadne's decorators. */
function readResolvers(code: Code, { resolvers }: Facts): void {
  const add = (type: string | undefined, field: string | undefined, node: Node, handler?: string) => {
    if (type && field) resolvers.push({ path: `${type}.${field}`, handler, ...code.spot(node) });
  };
  const ownName = (call: Call) => code.spot(call.node).symbol.split('.').at(-1);
  for (const call of code.calls(/^(Query|Mutation|Subscription|Schema)Mapping$/)) {
    const type =
      call.name === 'SchemaMapping' ? code.string(call.option('typeName')) : call.name.replace('Mapping', '');
    add(type, code.string(call.option('name', 'field', 'value') ?? call.args[0]) ?? ownName(call), call.node);
  }
  for (const call of code.calls(/^field$/).filter(({ isAnnotation }) => isAnnotation)) {
    const made = code.callAt(call.receiver && code.valueOf(call.receiver));
    add(code.string(made?.args[0]) ?? made?.name.replace(/Type$/, ''), code.string(call.args[0]), call.node);
  }
  if (!isScript(code.language)) return;
  const entriesOf = (node: Node) =>
    partsOf(node).map((entry) => pairIn(entry) ?? ([fieldIn(entry, 'name') ?? entry, entry] as const));
  visit(code.root, (node) => {
    const types = node.type === 'object' ? entriesOf(node) : [];
    if (!types.some(([key]) => /^(Query|Mutation)$/.test(code.textOf(key)))) return;
    for (const [type, fields] of types)
      for (const [key, value] of fields.type === 'object' ? entriesOf(fields) : [])
        add(
          code.textOf(type),
          code.textOf(key),
          key,
          value.type.endsWith('identifier') ? code.textOf(value) : code.spot(partsOf(value).at(-1) ?? value).symbol,
        );
  });
}

function factsOf(file: SourceFile): Facts {
  const facts: Facts = { declared: [], selected: [], resolvers: [] };
  if (/\.(graphqls?|gql)$/.test(file.path)) readDocument(file.text, (offset) => spotAt(file, offset), facts);
  const code = file.syntax && SIGN.test(file.text) && codeOf(file);
  if (!code) return facts;
  for (const node of code.strings) {
    const tag = (code.callAt(node.parent) ?? code.callTaking(node))?.name;
    if (tag !== 'gql' && tag !== 'graphql' && !STARTS.test(code.textOf(node).slice(0, 200))) continue;
    const [text = '', { symbol, line }] = [code.string(node)?.replace(HOLE, ''), code.spot(node)];
    readDocument(
      text,
      (offset) => ({ symbol, line: Math.min(code.endLine(node), line + text.slice(0, offset).split('\n').length - 1) }),
      facts,
    );
  }
  readResolvers(code, facts);
  return facts;
}

export const graphqlReader: TopicReader<GraphQlFacts> = {
  topic: graphql.topic,
  read: (file) => withoutEmpty(factsOf(file)),
};
