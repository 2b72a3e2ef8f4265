import { topic } from '../../model/topics.ts';
import type { Spot } from '../contract.ts';

/** One thing that a schema or a migration does to a table or, with `column`, to one of its columns. */
export interface Step extends Spot {
  does: 'add' | 'drop' | 'rename';
  table: string;
  column?: string;
  to?: string;
}

export interface ModelField extends Spot {
  column: string;
  /** Its type, and the options that the database knows of. */
  shape?: string;
}

export interface Model extends Spot {
  /** Absent for a class that only lends its fields to others. */
  table?: string;
  bases?: string[];
  fields: ModelField[];
}

/** A table that a query names, or a word in it that may be a column of that table. */
export interface Reference extends Spot {
  table: string;
  column?: string;
}

export interface TableFacts {
  steps?: Step[];
  /** Where migrations are ordered by links and not by their names. */
  revision?: { id: string; after: string[] };
  models?: Model[];
  references?: Reference[];
}

export const TABLES = topic<TableFacts>('contracts.tables');

/** The folder of one sequence of migrations, if the file lies in one. */
export const migrationFolderOf = (path: string): string | undefined =>
  /^(.*\/)?(migrations?|migrate|alembic|changelog|drizzle)\//i.exec(path)?.[0];
