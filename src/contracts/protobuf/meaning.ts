import { isCommonMember } from '../../languages/common-members.ts';
import { languageOf } from '../../languages/paths.ts';
import { lastWord, ownerName } from '../../model/symbol-id.ts';
import type { ContractUse, Surroundings } from '../contract.ts';
import { nameIn } from '../keys.ts';
import { folded, isCompound } from '../spelling.ts';
import { once } from '../surroundings.ts';
import type { ProtobufFacts } from './facts.ts';
import { fieldWords, type Name, type Names, serviceIn } from './names.ts';

export interface Meaning {
  names: readonly Name[];
  sure: boolean;
}

export const NOTHING: Meaning = { names: [], sure: false };

/** The field that a word of code stands for. Many messages have a `user_id`, so the nearest sign decides. */
export function fieldFinder(schema: Names, files: ReadonlyMap<string, ProtobufFacts>, repository: Surroundings) {
  /** The messages that a file names, or that its services and calls carry, by the symbol that does. */
  const namedIn = once((path) => {
    const { types = [], words = [], serves = [] } = files.get(path) ?? {};
    const services = new Set([...types.map(({ name }) => serviceIn(name)), ...serves.map(({ service }) => service)]);
    const methods = repository.symbolsIn(path).map(({ name }) => ({ name: lastWord(name), symbol: name }));
    const carried = [
      ...words.filter(({ called }) => called),
      ...methods,
      ...serves.flatMap((one) => one.methods ?? []),
    ].flatMap(({ name, symbol }) =>
      schema
        .called('rpc', folded(name))
        .flatMap((rpc) => (services.has(rpc.owner) ? (rpc.types ?? []).map((type) => ({ name: type, symbol })) : [])),
    );
    return [...types, ...carried].filter(({ name }) => schema.called('message', name).length > 0);
  });
  const byProject = once(() => Map.groupBy(files.keys(), (path) => repository.projectOf(path)));
  const inProject = once((project) =>
    schema.within((byProject().get(project) ?? []).flatMap(namedIn).map(({ name }) => name)),
  );
  const inFile = once((path) => schema.within(namedIn(path).map(({ name }) => name)));
  const isGenerated = (path: string) => files.get(path)?.source !== undefined;

  function byReceiver(fields: readonly Name[], on: string): Name[] {
    const words = fieldWords(on);
    const types = new Set(words.flatMap((word) => schema.called('field', word).flatMap((field) => field.types ?? [])));
    return fields.filter(({ owner }) => words.includes(folded(owner)) || types.has(owner));
  }

  return ({ key, path, symbol, line, hints = [] }: ContractUse, foreign = false): Meaning => {
    const [word, [on = '']] = [nameIn(key), hints];
    const fields = fieldWords(word).flatMap((one) => schema.called('field', one));
    if (fields.length === 0) return NOTHING;
    const built = fields.filter(({ owner }) => owner === on);
    if (built.length > 0) return { names: built, sure: true };
    // What another repository's file holds cannot be seen from here.
    if (foreign) return { names: fields.filter(({ owner }) => isCompound(word) && hints.includes(owner)), sure: true };

    const resolved = repository.usedAt(path, line).filter(({ name }) => lastWord(name) === word);
    if (resolved.length > 0) {
      const owners = resolved.flatMap((target) =>
        isGenerated(target.path) ? (ownerName(target.name)?.split(/[._]/).at(-1) ?? []) : [],
      );
      return { names: fields.filter(({ owner }) => owners.includes(owner)), sure: true };
    }
    // A type or a package that is not the schema's.
    const isCode = languageOf(path) !== undefined;
    if (
      schema.called('service', on).length > 0 ||
      (path.endsWith('.go') && /^[A-Z]/.test(on) && byReceiver(fields, on).length === 0)
    )
      return NOTHING;

    const project = repository.projectOf(path);
    const side = /^req/i.test(on) ? /Response$/ : /^(res|reply)/i.test(on) || !isCode ? /Request$/ : undefined;
    const reached = fields.filter(({ owner }) => inProject(project).has(owner) && !side?.test(owner));
    const requests = /^req/i.test(on)
      ? reached.filter(({ owner }) => owner.endsWith('Request') && inFile(path).has(owner))
      : [];
    const typed = requests.length > 0 ? requests : byReceiver(reached, on);
    const own = new Set(namedIn(path).flatMap((one) => (one.symbol === symbol ? one.name : [])));
    const near = [own, schema.within(own), inFile(path)]
      .map((set) => (typed.length > 0 ? typed : reached).filter(({ owner }) => set.has(owner)))
      .find((some) => some.length > 0);
    const names = near ?? (typed.length > 0 ? typed : reached);
    if (
      typed.length > 0 ||
      names.some(({ name }) => isCompound(lastWord(name))) ||
      (/^(req|res|reply)/i.test(on) && near)
    )
      return { names, sure: names.length === 1 };
    const isTaken =
      (isCode && (isCommonMember(word) || !near)) ||
      repository.named(word).some((one) => !isGenerated(one.path) && repository.projectOf(one.path) === project);
    return isTaken || names.length > 1 ? NOTHING : { names, sure: false };
  };
}
