import type { TopicReader } from '../../languages/topic-reader.ts';
import { annotated, classesIn } from '../code/classes.ts';
import { type Code, codeOf, isScript } from '../code/code.ts';
import { fieldIn, itemsOf, MEMBERS, type Node, partsOf, visit } from '../code/nodes.ts';
import { distinct, type Mention } from '../mentions.ts';
import { placeholdersIn, readDocument } from './documents.ts';
import { isVariable, settings } from './kind.ts';

const ENVIRONMENT = /(^|[.:])(environ|env)$|^\$?_?ENV$|^Environment$|onfiguration$/;
const SETTERS = /^(set_?env\w*|putenv|stubEnv|set_var|SetEnvironmentVariable|setdefault)$/i;
const isTarget = (node: Node) => node.field === 'left' && node.parent?.type.startsWith('assignment') === true;

/** `process.env.NAME`, `environ["NAME"]`, and any call with `env` in its name. */
function variables(code: Code): Mention[] {
  const mentions: Mention[] = [];
  const add = (name: string | undefined, node: Node, how: 'sets' | 'needs' | 'reads') => {
    if (name === undefined || !isVariable(name)) return;
    const place = { key: `env:${name}`, ...code.spot(node) };
    mentions.push(
      how === 'sets'
        ? { ...place, role: 'provides', incidental: true }
        : { ...place, role: 'names', optional: how === 'reads' },
    );
  };
  const isEnvironment = (node: Node | undefined) =>
    node !== undefined && node.end - node.start < 40 && ENVIRONMENT.test(code.textOf(node));
  for (const node of code.strings) {
    const name = node.end - node.start < 80 ? /^["'`](\w+)["'`]$/.exec(code.textOf(node))?.[1] : undefined;
    if (name === undefined || !isVariable(name)) continue;
    const call = code.callTaking(node);
    const access = [node.parent, node.parent?.parent?.parent].find((outer) =>
      /^(subscript|element_)/.test(outer?.type ?? ''),
    );
    if (access && isEnvironment(partsOf(access)[0]))
      add(name, node, isTarget(access) ? 'sets' : code.language === 'python' ? 'needs' : 'reads');
    else if (
      call &&
      call.args.find((one) => code.string(one) !== undefined) === node &&
      (/env(?!elop)/i.test(call.name) || isEnvironment(call.receiver))
    ) {
      const isNeeded =
        /^(must|require)|^fetch$|OrThrow$/i.test(call.name) && (call.name !== 'fetch' || call.args.length === 1);
      add(name, node, SETTERS.test(call.name) ? 'sets' : isNeeded ? 'needs' : 'reads');
    }
  }
  if (!isScript(code.language)) return mentions;
  visit(code.root, (node) => {
    if (MEMBERS.has(node.type)) {
      const [object, member] = partsOf(node);
      if (member && isEnvironment(object)) add(code.textOf(member), node, isTarget(node) ? 'sets' : 'reads');
    } else if (node.type === 'object_pattern' && isEnvironment(fieldIn(node.parent, 'value')))
      for (const part of partsOf(node)) add(/^\w+/.exec(code.textOf(part))?.[0], part, 'reads');
  });
  return mentions;
}

/** Each field of a Pydantic settings class is read from the environment. */
const pydantic = (code: Code): Mention[] =>
  classesIn(code)
    .filter(({ heritage }) => /\bBaseSettings\b/.test(heritage))
    .flatMap(({ node, fields }) => {
      const prefix = /env_prefix\W{1,5}["'](\w*)/.exec(code.textOf(node))?.[1] ?? '';
      return fields
        .filter(({ type, name }) => type !== '' && !/^(_|model_config)/.test(name))
        .map(({ name, value, symbol, line }) => {
          const call = code.callAt(value);
          const alias = code.string(call?.option('validation_alias', 'alias', 'env'));
          const hasDefault =
            call?.name === 'Field'
              ? (call.option('default', 'default_factory') ?? call.args.find(({ type }) => type !== 'ellipsis'))
              : value;
          return {
            role: 'names',
            key: `env:${(alias ?? prefix + name).toUpperCase()}`,
            symbol,
            line,
            optional: hasDefault !== undefined,
          };
        });
    });

const GETTERS =
  /^(get(Required)?Property|GetSection|GetRequiredSection|GetValue|GetConnectionString|get|Get(String|Int|Bool|Duration)\w*)$/;

function keys(code: Code): Mention[] {
  const use = (name: string | undefined, node: Node, optional: boolean): Mention | [] =>
    name && /^[a-z][\w.:-]*$/i.test(name) && !isVariable(name)
      ? { role: 'names', key: `config:${name.replaceAll(':', '.')}`, ...code.spot(node), optional }
      : [];
  const got = code.calls(GETTERS).flatMap((call) => {
    if (!/(config(uration)?|env(ironment)?|viper)$/i.test(call.on)) return [];
    const name = code.string(call.args[0]);
    return use(
      call.name === 'GetConnectionString' ? `ConnectionStrings.${name}` : name,
      call.node,
      !/Required|^get$/.test(call.name),
    );
  });
  const inStrings = code.strings.flatMap((node) => {
    const [text, access] = [code.textOf(node), node.parent?.parent?.parent];
    if (access?.type === 'element_access_expression')
      return /config(uration)?\[/i.test(code.textOf(access)) ? use(code.string(node), node, true) : [];
    const isAnnotation =
      /^(java|kotlin)$/.test(code.language) && text.includes('${') && code.callTaking(node)?.isAnnotation;
    return isAnnotation ? placeholdersIn(text, () => code.spot(node), true) : [];
  });
  const bound = classesIn(code).flatMap((type) => {
    const call = annotated(type, /^ConfigurationProperties$/);
    const prefix = code.string(call?.option('prefix', 'value') ?? call?.args[0]);
    return type.fields.flatMap(({ name, symbol, line, isStatic }): Mention | [] =>
      prefix && !isStatic ? { role: 'names', key: `config:${prefix}.${name}`, symbol, line, optional: true } : [],
    );
  });
  return [...got, ...inStrings, ...bound];
}

/** Django's `settings.NAME` is a variable of a module that nothing imports. */
function django(code: Code): Mention[] {
  const { path, text } = code.file;
  const mentions: Mention[] = [];
  const use = (name: string | undefined, node: Node, optional: boolean) => {
    if (name && /^[A-Z][A-Z\d_]+$/.test(name))
      mentions.push({ role: optional ? 'names' : 'loads', key: `setting:${name}`, ...code.spot(node), optional });
  };
  if (DJANGO_SETTINGS.test(path))
    for (const [name, [first]] of code.assignments)
      if (first && /^[A-Z][A-Z\d_]+$/.test(name) && code.isShared(first.node))
        mentions.push({
          role: 'provides',
          key: `setting:${name}`,
          symbol: name,
          line: code.spot(first.node).line,
          alias: true,
        });
  if (text.includes('django.conf'))
    visit(code.root, (node) => {
      const [object, member] = node.type === 'attribute' ? partsOf(node) : [];
      if (object?.type === 'identifier' && member && code.textOf(object) === 'settings')
        use(code.textOf(member), member, false);
    });
  for (const call of code.calls(/^(override_settings|settings)$/))
    for (const [key] of call.options) use(code.textOf(key), key, true);
  for (const {
    args: [object, name],
  } of code.calls(/^(getattr|hasattr)$/))
    if (object && code.textOf(object) === 'settings')
      for (const node of itemsOf(name)) use(code.string(node), node, true);
  return mentions;
}

const DJANGO_SETTINGS = /(^|\/)(\w*settings|settings\/\w+)\.py$/;

const READERS: [sign: RegExp, read: (code: Code) => Mention[]][] = [
  [
    /(?:[eE]nv(?:iron)?|ENV)\w*(?:(?:\.|::)\w+)?[.([]\s*(?:&?[\w.]+, )?["'`]?[A-Z][A-Z\d_]|\} = \w+(\.meta)?\.env|onfiguration\[/,
    variables,
  ],
  [/\bBaseSettings\b/, pydantic],
  [
    /@\w+\((\w+ = )?"\\?\$\{|@ConfigurationProperties|Property\("|[cC]onfig(uration)?(\["|\.[gG]et\w*[(<])|viper\.Get/,
    keys,
  ],
];

export const settingReader: TopicReader<Mention[]> = {
  topic: settings.topic,
  read(file) {
    const { path, text, language, syntax } = file;
    if (!syntax) return readDocument(file);
    const readers = READERS.flatMap(([sign, read]) => (sign.test(text) ? read : []));
    if (language === 'python' && (DJANGO_SETTINGS.test(path) || /django\.conf|_settings\(|self\.settings\(/.test(text)))
      readers.push(django);
    const code = readers.length > 0 && codeOf(file);
    return code
      ? distinct(
          readers.flatMap((read) => read(code)),
          ({ role, key, line }) => `${role} ${key} ${line}`,
        )
      : undefined;
  },
};
