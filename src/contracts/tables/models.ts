import type { SourceFile } from '../../languages/topic-reader.ts';
import { MODULE } from '../../model/graph.ts';
import type { Call } from '../code/calls.ts';
import { annotated, type Class, classesIn, type Field } from '../code/classes.ts';
import type { Code } from '../code/code.ts';
import { pairIn, partsOf } from '../code/nodes.ts';
import { spotAt } from '../mentions.ts';
import { plural, snakeCase } from '../spelling.ts';
import type { Model, ModelField } from './facts.ts';
import { djangoColumn, djangoTable } from './migrations.ts';

/** How one library maps classes to tables. */
interface Mapper {
  languages: RegExp;
  sign: RegExp;
  table(code: Code, type: Class): string | undefined;
  /** The column's name, and the call that declares it. Nothing for a field that is not stored. */
  column(code: Code, field: Field): [name: string | undefined, declaration?: Call | undefined] | undefined;
}

const nameGiven = (code: Code, call: Call | undefined) => code.string(call?.option('name') ?? call?.args[0]);
const valueOf = (code: Code, { fields }: Class, name: string) =>
  code.string(fields.find((field) => field.name === name)?.value);

const django: Mapper = {
  languages: /^python$/,
  sign: /\bmodels\.\w*(Field|ForeignKey)\(/,
  table(code, { node, name, heritage }) {
    const text = code.textOf(node);
    if (heritage === '' || /^\s+(abstract|proxy) *= *True|^\s+managed *= *False/m.test(text)) return undefined;
    return /^\s+db_table *= *["'](\w+)/m.exec(text)?.[1] ?? djangoTable(code.file.path, name);
  },
  column(code, { name, value }) {
    const call = code.callAt(value);
    return /forms|serializers/.test(call?.on ?? '') ? undefined : [djangoColumn(code, name, call), call];
  },
};

const sqlAlchemy: Mapper = {
  languages: /^python$/,
  sign: /__tablename__|\bmapped_column\b|\bColumn\(|\bSQLModel\b|table=True/,
  table: (code, type) =>
    valueOf(code, type, '__tablename__') ??
    (/\btable=True/.test(type.heritage)
      ? type.name.toLowerCase()
      : /\bdb\.Model\b/.test(type.heritage) && !code.textOf(type.node).includes('__abstract__')
        ? snakeCase(type.name)
        : undefined),
  column(code, { name, type, value }) {
    const call = code.callAt(value);
    if (/^(_|model_config$)/.test(name) || /ClassVar/.test(type)) return undefined;
    if (call && /^(mapped_column|Column)$/.test(call.name)) return [nameGiven(code, call) ?? name, call];
    const isAnnotated = type.startsWith('Mapped') ? !value : type !== '' && code.file.text.includes('sqlmodel');
    return isAnnotated && !/elationship/.test(call?.name ?? '')
      ? [nameGiven(code, code.callAt(call?.option('sa_column'))) ?? name, call]
      : undefined;
  },
};

/** JPA, TypeORM and Entity Framework's attributes. */
const annotations: Mapper = {
  languages: /^(java|kotlin|typescript|csharp)$/,
  sign: /@(Entity|MappedSuperclass|Table|\w*Column)\b|\[Table\(/,
  table(code, type) {
    const [entity, table] = [annotated(type, /^Entity$/), annotated(type, /^Table$/)];
    return nameGiven(code, table) ?? nameGiven(code, entity) ?? ((entity ?? table) && snakeCase(type.name));
  },
  column(code, field) {
    const isSkipped = annotated(
      field,
      /^(Transient|NotMapped|OneToMany|ManyToMany|Embedded\w*|ElementCollection|Formula|JoinTable)$/,
    );
    const [column, link] = [annotated(field, /Column$/), annotated(field, /^(Many|One)ToOne$/)];
    if (field.isStatic || isSkipped || link?.option('mappedBy') || (code.language === 'typescript' && !column))
      return undefined;
    // Without an attribute, a property of a class type leads to another table.
    if (code.language === 'csharp' && !column && !/^([a-z]\w*(\[\])?|Guid|Date\w+|Time\w+)\??$/.test(field.type))
      return undefined;
    const given = code.language === 'typescript' ? code.string(column?.option('name')) : nameGiven(code, column);
    return [given ?? snakeCase(field.name) + (link ? '_id' : ''), column];
  },
};

const gorm: Mapper = {
  languages: /^go$/,
  sign: /\bgorm(:"|\.Model)/,
  table(code, { name, node }) {
    const given = new RegExp(String.raw`\b${name}\) TableName\(\) string \{\s*return "(\w+)"`).exec(
      code.file.text,
    )?.[1];
    return given ?? (/\bgorm(:"|\.Model)/.test(code.textOf(node)) ? plural(snakeCase(name)) : undefined);
  },
  column(code, { name, type, value }) {
    const tag = /gorm:"([^"]*)/.exec(value ? code.textOf(value) : '')?.[1] ?? '';
    const isStored = /^[A-Z]/.test(name) && !tag.startsWith('-') && /^\*?([a-z]|\[\]byte)/.test(type);
    return [/column:(\w+)/.exec(tag)?.[1] ?? (isStored ? snakeCase(name) : undefined)];
  },
};

/** Active Record and Eloquent list no columns. */
const activeRecord: Mapper = {
  languages: /^(ruby|php)$/,
  sign: /< (ApplicationRecord|ActiveRecord::Base)|Eloquent/,
  table(code, { name, node, heritage }) {
    const given = /(?:table_name|\$table) *= *["'](\w+)/.exec(code.textOf(node))?.[1];
    return given ?? (/Record|Model|Authenticatable/.test(heritage) ? plural(snakeCase(name)) : undefined);
  },
  column: () => undefined,
};

const MAPPERS = [django, sqlAlchemy, annotations, gorm, activeRecord];
const STORED_OPTIONS =
  /^(max_length|length|null|nullable|unique|precision|scale|max_digits|decimal_places|db_index|index)$/;

function shapeOf(code: Code, call: Call | undefined): string | undefined {
  const options =
    call?.options.map((pair) => pair.map(code.textOf)).filter(([key = '']) => STORED_OPTIONS.test(key)) ?? [];
  const types =
    call?.args
      .filter((node) => /^(\w+\.)?[A-Z]\w*(\([\d, ]*\))?$/.test(code.textOf(node)) && call.name.endsWith('olumn'))
      .map(code.textOf) ?? [];
  const parts = [
    ...(call && /\wField$/.test(call.name) ? [call.name] : []),
    ...types,
    ...options.map((pair) => pair.join('=')).sort(),
  ];
  return parts.join() || undefined;
}

/** Drizzle's `pgTable('users', { name: text('full_name') })`, and SQLAlchemy's `Table('users', meta, Column('name'))`. */
const tablesIn = (code: Code): Model[] =>
  code.calls(/^((pg|mysql|sqlite)Table|Table)$/).flatMap((call) => {
    const [first, ...rest] = call.args;
    const table = call.isAnnotation ? undefined : code.string(first);
    const fields = rest
      .flatMap((node) => (node.type === 'object' ? partsOf(node) : node))
      .flatMap((node): ModelField | [] => {
        const key = pairIn(node)?.[0];
        const column =
          /^(?:\w+: *\w+|(?:\w+\.)?Column)\(\s*["'](\w+)/.exec(code.textOf(node))?.[1] ?? (key && code.textOf(key));
        return column ? { column, ...code.spot(node) } : [];
      });
    return table && fields.length > 0 ? { table, fields, ...code.spot(call.node) } : [];
  });

export const mayHoldModels = ({ language = '', text }: SourceFile): boolean =>
  /(pg|mysql|sqlite)Table\(/.test(text) ||
  MAPPERS.some(({ languages, sign }) => languages.test(language) && sign.test(text));

export function readModels(code: Code): Model[] {
  const mapper = MAPPERS.find(({ languages, sign }) => languages.test(code.language) && sign.test(code.file.text));
  const classes = (mapper ? classesIn(code) : []).flatMap((type): Model | [] => {
    const fields = type.fields.flatMap((field): ModelField | [] => {
      const [column, declaration] = mapper?.column(code, field) ?? [];
      return column ? { column, symbol: field.symbol, line: field.line, shape: shapeOf(code, declaration) } : [];
    });
    if (fields.length === 0 && mapper === django) return [];
    const table = mapper?.table(code, type);
    const bases = type.heritage.match(/\b[A-Z]\w*/g) ?? undefined;
    return table || fields.length > 0 || bases ? { symbol: type.symbol, line: type.line, table, bases, fields } : [];
  });
  return [...classes, ...tablesIn(code)];
}

export function readPrisma(file: SourceFile): Model[] {
  const blocks = [...file.text.matchAll(/^model (\w+) *\{([^]*?)^\}/gm)];
  const names = new Set(blocks.map(({ 1: name }) => name));
  return blocks.map(({ 1: name, 2: body = '', index }) => {
    const spot = spotAt(file, index);
    const fields = body.split('\n').flatMap((row, at): ModelField | [] => {
      const [, field, type, optional] = /^\s*(\w+)\s+(\w+)(\S*)/.exec(row) ?? [];
      if (!field || names.has(type) || row.includes('@relation')) return [];
      return {
        column: /@map\((?:name: *)?"(\w+)"/.exec(row)?.[1] ?? field,
        symbol: MODULE,
        line: spot.line + at,
        shape: `${type}${optional}`,
      };
    });
    return { ...spot, table: /@@map\((?:name: *)?"(\w+)"/.exec(body)?.[1] ?? name, fields };
  });
}
