import { derived } from '../../model/derived.ts';
import type { Spot } from '../contract.ts';
import type { Call } from './calls.ts';
import type { Code } from './code.ts';
import { bare, fieldIn, type Node, partsOf } from './nodes.ts';

export interface Field extends Spot {
  node: Node;
  name: string;
  /** As it is written, or `''`. */
  type: string;
  value: Node | undefined;
  annotations: Call[];
  isStatic: boolean;
}

export interface Class extends Spot {
  node: Node;
  name: string;
  /** What follows the name: its bases, and in Python their options. */
  heritage: string;
  annotations: Call[];
  fields: Field[];
}

const HERITAGE = /^(argument_list|superclass|class_heritage|base_list|delegation_specifiers|base_clause)$/;
const BODIES =
  /^(block|class_body|declaration_list|struct_type|field_declaration_list|primary_constructor|class_parameters|expression_statement)$/;
const FIELDS = /^(assignment|field_declaration|property_declaration|(public_)?field_definition|class_parameter)$/;

function annotationsOf(code: Code, node: Node | undefined): Call[] {
  const holders = partsOf(node).filter(({ type }) => /^(modifiers|decorator|attribute_list)$/.test(type));
  return holders.flatMap(partsOf).flatMap((one) => code.callAt(one) ?? []);
}

const membersOf = (node: Node): Node[] =>
  partsOf(node).flatMap((part) => (BODIES.test(part.type) ? membersOf(part) : FIELDS.test(part.type) ? part : []));

function fieldAt(code: Code, node: Node, owner: string): Field | [] {
  const inner = partsOf(node).find(({ type }) => type.startsWith('variable_declara')) ?? node;
  const word = fieldIn(inner, 'left', 'name', 'property') ?? partsOf(inner).find(({ type }) => type === 'identifier');
  if (!word) return [];
  const name = code.textOf(word);
  const type = fieldIn(node, 'type') ?? partsOf(inner).find((part) => part.type.endsWith('_type'));
  const value = fieldIn(inner, 'right', 'value', 'tag') ?? fieldIn(node, 'value');
  const modifiers = node.children.filter((part) => /^(modifiers?|static)$/.test(part.type)).map(code.textOf);
  return {
    node,
    name,
    symbol: `${owner}.${name}`,
    line: code.spot(word).line,
    type: type ? code.textOf(type) : '',
    value: value && bare(value),
    annotations: annotationsOf(code, node),
    isStatic: modifiers.some((text) => /\b(static|transient|const)\b/.test(text)),
  };
}

/** The classes and structs of a file with their fields, in one form for every language. */
export const classesIn = derived((code: Code): Class[] =>
  code.classes.flatMap((node) => {
    const word = fieldIn(node, 'name');
    if (!word) return [];
    const spot = code.spot(word);
    const heritage = partsOf(node).find(({ type }) => HERITAGE.test(type));
    const wrapper = /^(export_statement|decorated_definition)$/.test(node.parent?.type ?? '') ? node.parent : undefined;
    return {
      ...spot,
      node,
      name: code.textOf(word),
      heritage: heritage ? code.textOf(heritage) : '',
      annotations: [...annotationsOf(code, wrapper), ...annotationsOf(code, node)],
      fields: membersOf(node).flatMap((member) => fieldAt(code, member, spot.symbol)),
    };
  }),
);

export const annotated = ({ annotations }: Field | Class, name: RegExp): Call | undefined =>
  annotations.find((call) => name.test(call.name));
