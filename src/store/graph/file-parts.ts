import { crc32 } from 'node:zlib';
import { perSource } from '../../model/derived.ts';
import type { FileImport, ImportRecord, TestCase } from '../../model/graph.ts';
import { type Details, SECTION } from '../format/file-layout.ts';
import type { PackedFile } from '../format/page.ts';
import { Sections } from '../format/sections.ts';

/** What has been decoded of one packed file. The versions of a graph share it while the file stays as it is. */
export class FileParts {
  readonly sections: Sections;
  readonly #file: PackedFile;
  #stamp?: number;
  #names?: string[];
  #details?: Details;
  #testCases?: TestCase[];
  #imports?: FileImport[];
  #topics?: unknown[];

  constructor(file: PackedFile) {
    this.#file = file;
    this.sections = new Sections(file.graph);
  }

  get stamp(): number {
    return (this.#stamp ??= crc32(this.#file.graph, this.#file.record.lines));
  }

  get names(): string[] {
    return (this.#names ??= this.sections.json<string[]>(SECTION.names));
  }

  get details(): Details {
    return (this.#details ??= this.sections.json<Details>(SECTION.details));
  }

  get testCases(): TestCase[] {
    return (this.#testCases ??= this.sections.json<TestCase[]>(SECTION.testCases));
  }

  get imports(): FileImport[] {
    const importer = this.#file.record.path;
    return (this.#imports ??= this.sections
      .json<ImportRecord[]>(SECTION.imports)
      .map((record) => Object.assign(record, { importer })));
  }

  /** The value of the topic whose name has this hash. */
  topic(hash: number): unknown {
    const position = this.sections.indexIn(SECTION.topicNames, hash);
    if (position < 0) return undefined;
    return ((this.#topics ??= [])[position] ??= this.sections.json<unknown>(SECTION.topics + position));
  }
}

export const partsOf = perSource((file: PackedFile) => new FileParts(file));
