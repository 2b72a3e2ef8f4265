import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import type { Shelf, Shelved } from '../model/derive/tracing.ts';
import type { Settings } from '../model/settings.ts';
import { stampOf, statOf } from './files/findings.ts';
import { cacheFile } from './pipeline/cache-file.ts';

/**
 * A table holds only for the code that derived it. Every build and every installation writes this file anew. Run from
 * source, any other file may have changed, so a process trusts only its own tables.
 */
const BUILD = crc32(
  import.meta.filename.endsWith('.ts') ? randomUUID() : `${process.version} ${stampOf(statOf(import.meta.filename))}`,
);
/** The checksum comes last, so that the typed arrays before it keep their alignment and are read in place. */
const CHECKSUM_BYTES = 4;

const isSystemError = (error: unknown) => error instanceof Error && 'syscall' in error;

/** One repository's derived tables, in memory and in a folder. All can be derived again, so trouble with the folder is no fault. */
export class FolderShelf implements Shelf {
  readonly #folder: string;
  readonly #tables = new Map<string, Parameters<Shelf['put']>[1]>();
  readonly #unsaved = new Set<string>();

  constructor(settings: Settings, name: string) {
    this.#folder = join(settings.home, 'derived', basename(cacheFile(settings, name), '.db'));
  }

  get(name: string): Shelved | undefined {
    return this.#tables.get(name)?.pack() ?? this.#read(name);
  }

  put(name: string, table: Parameters<Shelf['put']>[1]): void {
    if (this.#tables.get(name)?.isNew()) this.#unsaved.add(name);
    this.#tables.set(name, table);
  }

  save(): void {
    for (const [name, table] of this.#tables) {
      if (table.isNew() || this.#unsaved.has(name)) this.#write(name, serialize(table.pack()));
    }
  }

  clear(): void {
    this.#tables.clear();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #read(name: string): Shelved | undefined {
    let file: Buffer;
    try {
      file = readFileSync(join(this.#folder, name));
    } catch (error) {
      if (isSystemError(error)) return undefined;
      throw error;
    }
    const bytes = file.subarray(0, -CHECKSUM_BYTES);
    return bytes.length > 0 && crc32(bytes, BUILD) === file.readUInt32LE(bytes.length) ? deserialize(bytes) : undefined;
  }

  #write(name: string, bytes: Buffer): void {
    // With one name, killed writers leave no pile behind. Two at once may spoil it, which the checksum shows.
    const partial = join(this.#folder, `${name}.partial`);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(partial, bytes);
      writeFileSync(partial, Uint32Array.of(crc32(bytes, BUILD)), { flag: 'a' });
      renameSync(partial, join(this.#folder, name));
    } catch (error) {
      if (!isSystemError(error)) throw error;
      if (statOf(partial)) rmSync(partial, { force: true });
    }
  }
}
