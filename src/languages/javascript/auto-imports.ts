import { ancestorsOf, folderOf, inFolder } from '../folders.ts';
import type { Files, Language } from '../language.ts';

interface Offered {
  modules: string[];
  components: Map<string, string>;
}

const wordsOf = (name: string) => name.split(/[-_/]|(?<=[a-z\d])(?=[A-Z])/).map((word) => word.toLowerCase());

/** Nuxt puts a component's folders before its name, except for the words that the name starts with. */
function nuxtName(path: string): string {
  const parts = path.replace(/(\/index)?(\.(client|server|global|island))*\.\w+$/, '').split('/');
  const name = wordsOf(parts.pop() ?? '').join('');
  const folders = parts.map((folder) => wordsOf(folder).join(''));
  const repeated = folders.findIndex((_, at) => name.startsWith(folders.slice(at).join('')));
  return (repeated < 0 ? folders : folders.slice(0, repeated)).join('') + name;
}

function offeredIn(root: string, files: Files): Offered | undefined {
  const manifest = files.text(inFolder(root, 'package.json')) ?? '';
  const isNuxt = ['ts', 'js', 'mjs'].some((extension) => files.has(inFolder(root, `nuxt.config.${extension}`)));
  if (!isNuxt && !/"unplugin-(vue-components|auto-import)"/.test(manifest)) return undefined;
  const below = (folders: string[]) =>
    ['', 'app', 'src'].flatMap((base) => folders.flatMap((folder) => files.below(inFolder(root, base, folder))));
  const modules = below(['composables', 'utils', 'stores', 'server/utils', 'shared/utils', 'shared/types']);
  const components = new Map<string, string>();
  for (const path of below(['components']).filter((other) => /\.(vue|[jt]sx?)$/.test(other))) {
    const inner = path.slice(path.indexOf('components/', root.length) + 'components/'.length);
    components.set(nuxtName(isNuxt ? inner : inner.replace(/^.*\/(?!index\.)/, '')), path);
  }
  return { modules: modules.filter((path) => /(?<!\.test|\.spec)\.m?[jt]s$/.test(path)), components };
}

/** What Nuxt and the unplugin packages import unasked, from the folders that they read by default. */
export const autoImports: NonNullable<Language['implied']> = (name, from, files) => {
  const root = ancestorsOf(folderOf(from)).find((folder) => files.has(inFolder(folder, 'package.json')));
  const offered = root === undefined ? undefined : files.remember(`offered ${root}`, (own) => offeredIn(root, own));
  if (!offered) return undefined;
  const component = /^[A-Z]/.test(name)
    ? offered.components.get(name.replace(/^Lazy(?=[A-Z])/, '').toLowerCase())
    : undefined;
  return component === undefined
    ? { location: offered.modules, export: name }
    : { location: [component], export: 'default' };
};
