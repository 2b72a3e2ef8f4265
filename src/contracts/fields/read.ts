import type { SourceFile, TopicReader } from '../../languages/topic-reader.ts';
import type { Call } from '../code/calls.ts';
import { type Code, codeOf, isScript } from '../code/code.ts';
import { itemsOf, type Node } from '../code/nodes.ts';
import { withoutEmpty } from '../contract.ts';
import { distinct, spotAt } from '../mentions.ts';
import { singular } from '../spelling.ts';
import { expressionsOf, markupOf } from '../templates/markup.ts';
import { type FieldFacts, fields, type Lookup } from './kind.ts';

const LOOP = /\bfor\s+(\w+)\s+in\s+[\w.]*?(\w+)(?:\.all)?\b(?![.\w])|^(\w+)(?:,\s*\w+)?\s*:\s*\$\{[\w.]*?(\w+)\}/;
const CHAIN = /[\w$]*(?:\??\.[a-zA-Z]\w*)+/g;
const QUOTED = /"[^"]*"|'[^']*'/g;
const blanked = (text: string) => ' '.repeat(text.length);

function inTemplate(file: SourceFile, markup: string): Lookup[] {
  const lookups: Lookup[] = [];
  const items = new Map<string, string>();
  const objects = [...markup.matchAll(/\bth:object="\$\{(\w+)\}"/g)];
  for (const { text, index } of expressionsOf(file)) {
    const add = (on: string, name: string, at: number) => {
      // In Go, `.name` is a key of the data that the template is given, and only `.Name` can be a field.
      if (!/^\$?$/.test(on) || /^[A-Z]/.test(name))
        lookups.push({ ...spotAt(file, index + at), on: items.get(on) ?? on, name });
    };
    // Thymeleaf's `#{a.b}` is the key of a message.
    const code = text.replace(QUOTED, blanked).replace(/#\{[\w.]*\}/g, blanked);
    for (const chain of code.matchAll(CHAIN))
      chain[0].split(/\??\./).reduce((on, name) => (add(on, name, chain.index), name));
    const object = objects.findLast((one) => one.index < index)?.[1];
    if (object) {
      for (const selection of code.matchAll(/\*\{[^}]*\}/g))
        for (const [name] of selection[0].matchAll(/(?<![.#\w])[a-z]\w*/g)) add(object, name, selection.index);
      // A form's fragment is given the name of its field.
      if (text.startsWith('~{'))
        for (const { 1: name = '', index: at } of text.matchAll(/'(\w+)'/g)) add(object, name, at);
    }
    const [item, list] = LOOP.exec(code)?.slice(1).filter(Boolean) ?? [];
    if (item && list && item.length <= 2) items.set(item, singular(list.replace(/_set$/, '')));
  }
  return lookups;
}

const BY_KEYWORD = /^(filter|exclude|get|create|update|(get|update)_or_create|get_object_or_404|Q)$/;
const BY_STRING = /^(order_by|values(_list)?|only|defer|select_related|prefetch_related|latest|earliest|F)$/;

/** The model that a chain of Django's query calls starts from, or `''`. */
function modelOf(code: Code, call: Call): string {
  const [first] = call.args;
  if (call.name === 'get_object_or_404' && first) return code.textOf(first);
  const value = call.receiver?.type === 'identifier' ? code.valueOf(call.receiver) : call.receiver;
  return /^(?:[\w.]*\.)?(\w+)(?:\.objects\b|_set\b)/.exec(value ? code.textOf(value) : '')?.[1] ?? '';
}

function inQueries(code: Code): Lookup[] {
  const along = (model: string, path: string | undefined, node: Node) => {
    const names = /^-?([a-z]\w*)$/.exec(path ?? '')?.[1]?.split('__') ?? [];
    return names.map((name, at) => ({ ...code.spot(node), on: names[at - 1] ?? model, name }));
  };
  const byKeyword = code.calls(BY_KEYWORD).flatMap((call) => {
    const keys = call.options.filter(([key]) => key.type === 'identifier');
    const model = keys.length > 0 ? modelOf(code, call) : '';
    return model || /^(filter|exclude|Q)$/.test(call.name)
      ? keys.flatMap(([key]) => along(model, code.textOf(key), key))
      : [];
  });
  const byString = code
    .calls(BY_STRING)
    .flatMap((call) => call.args.flatMap((node) => along(modelOf(code, call), code.string(node), node)));
  const saved = code
    .calls(/^save$/)
    .flatMap((call) =>
      itemsOf(call.option('update_fields')).flatMap((node) => along(call.on, code.string(node), node)),
    );
  return [...byKeyword, ...byString, ...saved];
}

const QUERY_SIGN = /(?:\.objects|_set)\.(?!(?:get|first|count|all|exists|last)\(\)[^.])|_or_404|update_fields/;
const GENERATED = /(auto-?)?generated[^]{0,200}(openapi|swagger|orval|nswag)|(openapi|swagger)[^]{0,200}generat/i;

function factsOf(file: SourceFile): FieldFacts {
  const { text, language } = file;
  if (isScript(language))
    return { mirrors: GENERATED.test(text.slice(0, 600)) && /\b(interface|type) [A-Z]/.test(text) };
  const markup = markupOf(file);
  const code = language === 'python' && QUERY_SIGN.test(text) && codeOf(file);
  const lookups = markup !== undefined ? inTemplate(file, markup) : code ? inQueries(code) : [];
  return { lookups: distinct(lookups, ({ line, on, name }) => `${line} ${on} ${name}`) };
}

export const fieldReader: TopicReader<FieldFacts> = {
  topic: fields.topic,
  read: (file) => withoutEmpty(factsOf(file)),
};
