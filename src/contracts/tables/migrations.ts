import { posix } from 'node:path';
import type { SourceFile } from '../../languages/topic-reader.ts';
import type { Call } from '../code/calls.ts';
import type { Code } from '../code/code.ts';
import { enclosing, fieldIn, holds, itemsOf, type Node, pairIn, partsOf } from '../code/nodes.ts';
import { spotAt } from '../mentions.ts';
import { hasHole } from '../spelling.ts';
import type { Step, TableFacts } from './facts.ts';

type Edit = [
  does: Step['does'],
  table: string | undefined,
  column?: string | undefined,
  to?: string | undefined,
  at?: Node,
];
/** What a call does, given the table of the block that it stands in. */
type Reader = (code: Code, call: Call, table: string | undefined) => Edit[];

const text = (code: Code, call: Call, at: number, ...names: string[]) =>
  code.string(call.option(...names) ?? call.args[at]);
/** An edit of a column whose name could not be read must not pass for one of its table. */
const ofColumn = (...edit: Edit): Edit[] => (edit[2] === undefined ? [] : [edit]);

const alembic: Reader = (code, call, batch) => {
  const columnIn = (node: Node | undefined) => {
    const inner = code.callAt(node);
    return inner?.name === 'Column' ? text(code, inner, 0, 'name') : undefined;
  };
  const [table, next] = batch === undefined ? [text(code, call, 0, 'table_name'), 1] : [batch, 0];
  const [column, to] = [text(code, call, next, 'column_name'), code.string(call.option('new_column_name'))];
  const columns = call.args.flatMap((node) => ofColumn('add', table, columnIn(node), undefined, node));
  const edits: Record<string, Edit[]> = {
    create_table: [['add', table], ...columns],
    add_column: columns,
    drop_column: ofColumn('drop', table, column),
    alter_column: to ? ofColumn('rename', table, column, to) : [],
    drop_table: [['drop', table]],
    rename_table: [['rename', table, undefined, column]],
  };
  return edits[call.name] ?? [];
};

/** A foreign key's column is its name with `_id`, and a many-to-many field has a table of its own. */
export function djangoColumn(code: Code, name: string | undefined, field: Call | undefined): string | undefined {
  if (!name || !field || /ManyToMany|Generic/.test(field.name) || !/\wField$|ForeignKey$/.test(field.name))
    return undefined;
  return code.string(field.option('db_column')) ?? (/ForeignKey|OneToOne/.test(field.name) ? `${name}_id` : name);
}

export const djangoTable = (path: string, model: string): string =>
  `${posix.basename(path.replace(/\/(migrations|models)\/.*|\/[^/]*$/, ''))}_${model}`.toLowerCase();

const django: Reader = (code, call) => {
  const model = text(
    code,
    call,
    0,
    call.name.endsWith('Field') ? 'model_name' : 'name',
    ...(call.name === 'RenameModel' ? ['old_name'] : []),
  );
  // The columns that it leaves in the database are not the models' any more.
  if (
    !model ||
    enclosing(call.node, (outer) => pairIn(outer) !== undefined && code.textOf(outer).startsWith('database_operations'))
  )
    return [];
  const table = djangoTable(code.file.path, model);
  const name = text(code, call, 1, 'name', 'old_name');
  const field = code.callAt(call.option('field') ?? call.args[2]);
  const to = text(code, call, call.name === 'RenameField' ? 2 : 1, 'new_name', 'table');
  const given = /["']db_table["']: *["'](\w+)/.exec(code.textOf(call.node))?.[1];
  const columns = itemsOf(call.option('fields') ?? call.args[1]).flatMap((pair) => {
    const [first, second] = partsOf(pair);
    return ofColumn('add', table, djangoColumn(code, code.string(first), code.callAt(second)), undefined, pair);
  });
  const column = djangoColumn(code, name, field);
  // These do not say whether the field is a foreign key. A step on a column that does not exist does nothing.
  const edits: Record<string, Edit[]> = {
    CreateModel: [['add', table], ...columns, ...(given ? [['rename', table, undefined, given] as Edit] : [])],
    DeleteModel: [['drop', table]],
    RenameModel: [['rename', table, undefined, to && djangoTable(code.file.path, to)]],
    AlterModelTable: [['rename', table, undefined, to]],
    AddField: ofColumn('add', table, column),
    AlterField: column && column !== name ? ofColumn('rename', table, name, column) : [],
    RemoveField: [...ofColumn('drop', table, name), ['drop', table, `${name}_id`]],
    RenameField: [...ofColumn('rename', table, name, to), ['rename', table, `${name}_id`, `${to}_id`]],
  };
  return edits[call.name] ?? [];
};

const entityFramework: Reader = (code, call) => {
  const [name, table, to] = ['name', 'table', 'newName'].map((option) => code.string(call.option(option)));
  const lambda = call.option('columns');
  const columns = code.calls(/^Column$/).flatMap((column) => {
    const own =
      lambda && holds(lambda, column.node)
        ? /(\w+) *= *$/.exec(code.file.text.slice(column.node.start - 80, column.node.start))?.[1]
        : undefined;
    return own ? ofColumn('add', name, code.string(column.option('name')) ?? own, undefined, column.node) : [];
  });
  const edits: Record<string, Edit[]> = {
    CreateTable: [['add', name], ...columns],
    DropTable: [['drop', name]],
    RenameTable: [['rename', name, undefined, to]],
    AddColumn: ofColumn('add', table, name),
    DropColumn: ofColumn('drop', table, name),
    RenameColumn: ofColumn('rename', table, name, to),
  };
  return edits[call.name] ?? [];
};

const NOT_COLUMNS =
  /^(index|unique|primary|foreign(_key)?|comment|check\w*|engine|charset|change\w*|(drop|remove|rename|set)\w+|fullText)$/;

/** Rails, Laravel, Knex and Sequelize: a call on the schema, or one on the builder of a table. */
const builders: Reader = (code, call, block) => {
  const name = call.name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  const strings = call.args.flatMap(itemsOf).map((node) => code.string(node));
  const [first, second, third] = strings;
  if (block !== undefined) {
    if (!/^\$?\w+$/.test(call.on)) return [];
    if (/^(dropColumns?|remove)$/.test(name)) return strings.flatMap((column) => ofColumn('drop', block, column));
    if (/^rename(Column)?$/.test(name)) return ofColumn('rename', block, first, second);
    if (name === 'timestamps') return ['created_at', 'updated_at'].map((column) => ['add', block, column]);
    if (/^(references|belongsTo)$/.test(name)) return ofColumn('add', block, first && `${first}_id`);
    return NOT_COLUMNS.test(name)
      ? []
      : ofColumn('add', block, first ?? (/^id$|ncrements$/.test(name) ? 'id' : undefined));
  }
  const isSchema = /schema$/i.test(call.on);
  if (name.startsWith('createTable') || (isSchema && name === 'create')) {
    const keys =
      call.args[1]?.type === 'object' ? partsOf(call.args[1]).flatMap((pair) => pairIn(pair)?.[0] ?? []) : [];
    const implied = code.language === 'ruby' && !call.option('id') ? ofColumn('add', first, 'id') : [];
    return [
      ['add', first],
      ...implied,
      ...keys.flatMap((key) => ofColumn('add', first, code.string(key) ?? code.textOf(key), undefined, key)),
    ];
  }
  if (name.startsWith('dropTable') || (isSchema && /^drop(IfExists)?$/.test(name))) return [['drop', first]];
  if (name === 'renameTable' || (isSchema && name === 'rename')) return [['rename', first, undefined, second]];
  const edits: Record<string, Edit[]> = {
    addColumn: ofColumn('add', first, second),
    addReference: ofColumn('add', first, second && `${second}_id`),
    removeColumn: ofColumn('drop', first, second),
    dropColumn: ofColumn('drop', first, second),
    removeReference: ofColumn('drop', first, second && `${second}_id`),
    renameColumn: ofColumn('rename', first, second, third),
  };
  return Object.hasOwn(edits, name) ? (edits[name] ?? []) : [];
};

const TOOLS: [sign: RegExp, calls: RegExp, read: Reader][] = [
  [/\balembic\b/, /_(table|column)$/, alembic],
  [/\bmigrations\.Migration\b/, /^(Create|Delete|Rename|Alter|Add|Remove)(Model|Field|ModelTable)$/, django],
  [/\bmigrationBuilder\b/, /^(Create|Add|Drop|Rename)(Table|Column)$/, entityFramework],
  [/ActiveRecord::(Migration|Schema)|Schema::|\.schema\b|query(Interface|Runner)/, /^\w+$/, builders],
];

/** Whether a node belongs to the half of a migration that undoes it. */
export function isUndoing(code: Code, node: Node): boolean {
  const head = (outer: Node) =>
    fieldIn(outer, 'name', 'key', 'left') ?? (outer.type === 'call' ? fieldIn(outer, 'method') : undefined);
  return (
    enclosing(node, (outer) => {
      const name = head(outer);
      return name !== undefined && /(^|\.)(down(grade\w*)?|reverse_sql)$/i.test(code.textOf(name).slice(0, 40));
    }) !== undefined
  );
}

export function readMigration(code: Code): Pick<TableFacts, 'steps' | 'revision'> {
  const [, calls, read] = TOOLS.find(([sign]) => sign.test(code.file.text)) ?? [];
  if (!calls || !read) return {};
  const blocks = code
    .calls(/^(batch_alter_table|(create|change)_table|(create|alter)Table\w*|create|table)$/)
    .flatMap((call) => {
      const isBatch = call.name === 'batch_alter_table';
      const body = isBatch
        ? enclosing(call.node, ({ type }) => type === 'with_statement')
        : (fieldIn(call.node, 'block') ?? call.args.find(({ type }) => /function/.test(type)));
      return body ? { call, body, table: code.string(call.args[0]) } : [];
    });
  const mayUndo = /down/i.test(code.file.text);
  const steps = code.calls(calls).flatMap((call) => {
    if (mayUndo && isUndoing(code, call.node)) return [];
    const block = blocks.findLast((one) => one.call !== call && holds(one.body, call.node));
    return read(code, call, block?.table).flatMap(([does, table, column, to, at = call.nameNode]): Step | [] =>
      table && !hasHole(`${table}${column}${to}`) ? { does, table, column, to, ...code.spot(at) } : [],
    );
  });
  const [[id] = [], after = []] = ['revision', 'down_revision'].map((name) =>
    itemsOf(code.assignments.get(name)?.[0]?.value).flatMap((node) => code.string(node) ?? []),
  );
  return { steps, revision: id === undefined ? undefined : { id, after } };
}

/** Liquibase's changelog, as XML. */
export function readChangelog(file: SourceFile, xml: string): Step[] {
  let table = '';
  let does: Step['does'] | undefined;
  const tags = xml
    .replace(/<rollback>[^]*?<\/rollback>/g, (undo) => ' '.repeat(undo.length))
    .matchAll(/<(\w+)\b([^<>]*)>/g);
  return [...tags].flatMap(({ 1: tag = '', 2: attributes = '', index }): Step | [] => {
    const value = (name: string) => new RegExp(`\\b${name}="(\\w+)"`, 'i').exec(attributes)?.[1];
    const spot = spotAt(file, index);
    if (tag === 'column') return does && value('name') ? { does, table, column: value('name'), ...spot } : [];
    if (tag === 'constraints') return [];
    table = value('(?:old)?TableName') ?? '';
    const [, verb, what] = /^(create|add|drop|rename)(Table|Column)$/.exec(tag) ?? [];
    does = verb === undefined ? undefined : verb === 'drop' || verb === 'rename' ? verb : 'add';
    const column = value('(?:old)?ColumnName');
    return does && (what === 'Table' || column) ? { does, table, column, to: value(`new${what}Name`), ...spot } : [];
  });
}
