import { withoutComments } from '../../languages/comments.ts';
import { isLockfile } from '../../languages/file-kinds.ts';
import type { TopicReader } from '../../languages/topic-reader.ts';
import { MODULE } from '../../model/graph.ts';
import { groupOf, type Mention } from '../mentions.ts';
import { entryPoints } from './kind.ts';

const CONFIGURATION =
  /(^|\/)([^/]*Dockerfile[^/]*|Procfile|Makefile|launch\.json|setup\.py|[^/]*\.(toml|cfg|ini|conf|service|sh|ya?ml|properties|factories|imports|gradle|tf)|META-INF\/services\/[^/]+|(pom|web|beans|persistence|AndroidManifest|log[\w-]*|[\w-]*([cC]ontext|[cC]onfig|Mapper))\.xml)$/;
const PATHS = new RegExp(
  [
    // `shop.cli:main`
    String.raw`(?<![\w./:@$-])([a-z_]\w*(?:\.\w+)*:[a-zA-Z_][\w.]*)(?![\w/:@-])`,
    // `com.shop.Main`, `shop.logs.Handler`
    String.raw`(?<![\w./@$-])((?:[a-z_]\w*\.){2,}[A-Z][\w$]*)`,
    // A module, or a serverless handler, where the words before it say so.
    String.raw`(?:python[\d.]* -m|celery (?:-A|--app)|SETTINGS_MODULE|\b(?:module|[hH]andler|class|factory))["']?[ =:]+["']?([a-zA-Z_][\w/-]*(?:\.\w+)*)(?![\w:/.-])`,
  ].join('|'),
  'g',
);

/** Strings in source are left to the resolver, which follows them as it follows imports. */
export const entryPointReader: TopicReader<Mention[]> = {
  topic: entryPoints.topic,
  read({ path, text }) {
    if (!CONFIGURATION.test(path) || isLockfile(path)) return undefined;
    return withoutComments(path, text)
      .split('\n')
      .flatMap((row, at): Mention[] =>
        // What follows such a name is a value that must not be stored.
        row.length > 500 || /(passw|secret|token|credential|_key|auth)\w*["']? *[=:]/i.test(row)
          ? []
          : Array.from(row.matchAll(PATHS), (match) => ({
              role: 'loads',
              key: `code:${groupOf(match)}`,
              symbol: MODULE,
              line: at + 1,
            })),
      );
  },
};
