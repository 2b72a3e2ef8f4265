import type { SourceFile, TopicReader } from '../../languages/topic-reader.ts';
import { type Code, codeOf } from '../code/code.ts';
import { withoutEmpty } from '../contract.ts';
import { distinct, spotAt } from '../mentions.ts';
import { migrationFolderOf, type Reference, type TableFacts, TABLES } from './facts.ts';
import { isUndoing, readChangelog, readMigration } from './migrations.ts';
import { mayHoldModels, readModels, readPrisma } from './models.ts';
import { readSql } from './sql.ts';

const STATEMENT = String.raw`(?:select\s|insert\s+(?:or\s+\w+\s+)?into\s|update\s+\S+\s+(?:\w+\s+)?set\s|delete\s+from\s|with\s+\w+\s+as\b|(?:create|alter|drop)\s+table\s)`;
const STARTS_A_STRING = new RegExp(String.raw`(?:["'\x60]|SQL\S?\n)\s*${STATEMENT}`, 'i');
const STARTS = new RegExp(String.raw`^(?:\w*@?["'\x60]+)?\s*${STATEMENT}`, 'i');
/** Where the half that undoes a migration begins, for goose, dbmate, sql-migrate and Play. */
const DOWN = /^(?:--|#) *(?:\+(?:goose|migrate) down|migrate:down|--- !Downs)/im;
const UNDO_FILE = /(^|[/._-])(down|rollback|undo)\.sql$|(^|\/)U\d[^/]*__[^/]*$/;
/** Longer files are dumps of data. Their schema comes first. */
const MOST_CHARACTERS = 300_000;

/** Each once for its user, since a file of seeds says the same a thousand times. */
const fewer = (references: readonly Reference[]) =>
  distinct(references, ({ symbol, table, column }) => `${symbol} ${table}.${column}`);

function inStrings(code: Code) {
  const found = code.stringsLike(STARTS).flatMap(({ node, text }) => {
    if (isUndoing(code, node)) return [];
    const [{ symbol, line }, last] = [code.spot(node), code.endLine(node)];
    return readSql(text.replace(/\\[nrt]/g, '  ').replaceAll('\\"', ' "'), (offset) => ({
      symbol,
      line: Math.min(last, line + text.slice(0, offset).split('\n').length - 1),
    }));
  });
  return { steps: found.flatMap(({ steps }) => steps), references: found.flatMap(({ references }) => references) };
}

function factsOf(file: SourceFile): TableFacts {
  const { path, text } = file;
  const isMigration = migrationFolderOf(path) !== undefined || path.endsWith('db/schema.rb');
  if (path.endsWith('.sql')) {
    if (UNDO_FILE.test(path)) return {};
    const { steps, references } = readSql(text.slice(0, DOWN.exec(text)?.index ?? MOST_CHARACTERS), (offset) =>
      spotAt(file, offset),
    );
    return { steps, references: isMigration ? [] : fewer(references) };
  }
  if (path.endsWith('.prisma')) return { models: readPrisma(file) };
  if (path.endsWith('.xml')) return text.includes('<databaseChangeLog') ? { steps: readChangelog(file, text) } : {};
  if (!file.syntax) return {};
  const [hasSql, hasModels] = [STARTS_A_STRING.test(text), !isMigration && mayHoldModels(file)];
  const code = (isMigration || hasSql || hasModels) && codeOf(file);
  if (!code) return {};
  const { steps, references } = hasSql ? inStrings(code) : { steps: [], references: [] };
  // A program that drops a table at run time makes it again.
  if (!isMigration)
    return {
      steps: steps.filter(({ does }) => does === 'add'),
      references: fewer(references),
      models: hasModels ? readModels(code) : [],
    };
  const { revision, steps: called = [] } = readMigration(code);
  // The columns of one call may lie on later lines than the next call's name.
  return { revision, steps: steps.length > 0 ? [...called, ...steps].sort((a, b) => a.line - b.line) : called };
}

export const tableReader: TopicReader<TableFacts> = { topic: TABLES, read: (file) => withoutEmpty(factsOf(file)) };
