import { MODULE } from '../../../model/graph.ts';
import type { Framework } from '../routing.ts';

const HANDLER = /^export\s+(?:(?:async\s+)?function|const)\s+(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/gm;
const DEFAULT = /^export default\s+(?:(?:async\s+)?function\s*)?(\w*)/m;

/** `(shop)/items/[id]/[...rest]` as `/items/{id}/*`. */
const pathOf = (folders: string) =>
  `/${folders}`
    .replace(/\/(\([^/]*\)|@[^/]*|index$)/g, '')
    .replace(/\[+\.\.\.\w+\]+/, '*')
    .replace(/\[(\w+)\]/g, '{$1}');

/** Next.js, and SvelteKit's endpoints: a file's place gives its path. */
export const next: Framework = {
  languages: /^(javascript|typescript|tsx)$/,
  sign: /^export\s+(default|(async\s+)?function|const)\b/m,
  paths: /(?:^|\/)(?:app\/(.*?)\/?(?<![^/])(?:route|page)|routes\/(.*?)\/?\+server|pages\/(api\/.*))\.[jt]sx?$/,
  read({ file }, routing) {
    const found = this.paths?.exec(file.path);
    const path = pathOf(found?.[1] ?? found?.[2] ?? found?.[3] ?? '');
    const add = (offset: number, symbol: string, method?: string) => {
      const line = file.lineAt(offset);
      routing.routes.push({ router: routing.router('app', { root: true }), method, path, symbol, line, endLine: line });
    };
    for (const { index, 1: method = '' } of file.text.matchAll(HANDLER)) add(index, method, method);
    const whole = DEFAULT.exec(file.text);
    if (whole) add(whole.index, whole[1] || MODULE, found?.[3] === undefined ? 'GET' : undefined);
  },
};
