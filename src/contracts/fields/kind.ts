import { keepsOldNames } from '../../languages/mentions.ts';
import { familyOf, languageOf } from '../../languages/paths.ts';
import { perSource } from '../../model/derived.ts';
import { isType } from '../../model/facts.ts';
import { at } from '../../model/sure.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import { topic } from '../../model/topics.ts';
import {
  type ContractUse,
  type Kind,
  type Match,
  NO_MATCH,
  type PlacedSymbol,
  type Spot,
  type Surroundings,
} from '../contract.ts';
import { nameIn } from '../keys.ts';
import { distinct } from '../mentions.ts';
import { capitalised, isCompound, snakeCase } from '../spelling.ts';
import { once } from '../surroundings.ts';

/** A member that is named where no compiler looks: `owner.telephone` in a template, or a keyword of a query. */
export interface Lookup extends Spot {
  /** The word before it, which often names its type. */
  on: string;
  name: string;
}

export interface FieldFacts {
  lookups?: Lookup[];
  /** It is a generated client, whose types repeat the server's. */
  mirrors?: boolean;
}

/** With more owners than this, a name alone says nothing. */
const MOST_GUESSES = 2;

const provisionOf = ({ path, name, line }: PlacedSymbol) => ({
  key: `field:${name}`,
  path,
  symbol: name,
  line,
  alias: true,
});
const typeNameOf = (word: string) => word.split('_').map(capitalised).join('');
const familyAt = (path: string) => familyOf(languageOf(path));

function membersIn(repository: Surroundings) {
  const counts = ({ path }: PlacedSymbol) => !repository.isTest(path) && !keepsOldNames(path);
  const typesNamed = once((name) => repository.named(name).filter((symbol) => isType(symbol) && counts(symbol)));
  /** By their owner's id. An expression language reads a bean through its getter, if it has one. */
  const membersNamed = once((word) => {
    const getters = (/^[a-z]/.test(word) ? ['get', 'is'] : []).flatMap((verb) =>
      repository.named(verb + capitalised(word)),
    );
    const all = [...repository.named(word), ...getters.filter(({ path }) => /\.(java|php)$/.test(path))];
    const members = all.filter((symbol) => /^(field|property|method)$/.test(symbol.kind) && counts(symbol));
    return new Map(members.map((symbol) => [symbolId(symbol.path, ownerName(symbol.name) ?? ''), symbol]));
  });
  const lineOf = perSource((type: PlacedSymbol) => {
    const line = new Map([[symbolId(type.path, type.name), type]]);
    for (const one of line.values())
      for (const base of repository.basesOf(one)) line.set(symbolId(base.path, base.name), base);
    return [...line.keys()];
  });
  const memberOf = (type: PlacedSymbol, word: string): PlacedSymbol[] =>
    lineOf(type)
      .flatMap((id) => membersNamed(word).get(id) ?? [])
      .slice(0, 1);
  return { typesNamed, membersNamed, memberOf };
}

export const fields: Kind<FieldFacts> = {
  topic: topic('contracts.fields'),
  namesCode: true,
  gather(files, repository) {
    const { typesNamed, membersNamed, memberOf } = membersIn(repository);
    const uses = [...files].flatMap(([path, { lookups = [], mirrors }]): ContractUse[] => {
      if (keepsOldNames(path)) return [];
      const relation = languageOf(path) ? 'names' : 'loads';
      const copied = mirrors
        ? repository.symbolsIn(path).filter(({ kind, name }) => kind === 'field' && /^\w+\.\w+$/.test(name))
        : [];
      return [
        ...lookups.map(({ on, name, symbol, line }): ContractUse => ({
          path,
          symbol,
          line,
          key: `field:${on}.${name}`,
          relation,
        })),
        ...copied.map(({ name, line }): ContractUse => ({
          path,
          symbol: name,
          line,
          key: `field:${name}`,
          relation: 'names',
          mapped: true,
        })),
      ];
    });

    const wordsIn = once((name) => snakeCase(name).split('_'));
    function find({ key, path, mapped }: ContractUse): Match {
      const [on, word] = [ownerName(nameIn(key)) ?? '', lastWord(key)];
      if (membersNamed(word).size === 0) return NO_MATCH;
      const [project, family] = [repository.projectOf(path), familyAt(path)];
      const isInReach = (symbol: PlacedSymbol) => {
        if (mapped) return familyAt(symbol.path) !== family;
        const other = repository.projectOf(symbol.path);
        return (
          (project.startsWith(other) || other.startsWith(project)) && (!family || familyAt(symbol.path) === family)
        );
      };
      const types = on === '' ? [] : typesNamed(typeNameOf(on)).filter(isInReach);
      const found = types.flatMap((type) => memberOf(type, word)).map(provisionOf);
      if (found.length > 0 || mapped) return { found, sure: found.length === 1 };

      // A query names only stored fields.
      const all = [...membersNamed(word).values()].filter((one) => isInReach(one) && (!family || one.kind === 'field'));
      // `down_check` may be a `Check`, and `phone` a `PhoneSettings`.
      const noun = snakeCase(on).split('_').at(-1);
      const akin = all.filter(({ name }) => wordsIn(ownerName(name)).some((part) => part === noun));
      const guesses = akin.length > 0 ? akin : types.length === 0 && isCompound(word) ? all : [];
      return guesses.length > MOST_GUESSES ? NO_MATCH : { found: guesses.map(provisionOf), sure: false };
    }
    const knownIn = once(() => [new Map<string, Match>(), new Map<string, Match>()]);
    const knownAt = once((path) => knownIn(`${repository.projectOf(path)} ${familyAt(path)}`));
    function match(use: ContractUse): Match {
      const known = at(knownAt(use.path), use.mapped ? 1 : 0);
      const found = known.get(use.key) ?? find(use);
      known.set(use.key, found);
      return found;
    }
    // Only what is used is listed, since any member could be.
    const provisions = distinct(
      uses.flatMap((use) => match(use).found),
      ({ path, key }) => symbolId(path, key),
    );
    return { provisions, uses, match };
  },
};
