import type { Graph } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { levelIn, visitNames } from '../../model/terms.ts';
import { symbolAt } from '../../search/find-symbol.ts';
import { FAR } from './link.ts';
import type { Start } from './reach.ts';

/** Each way to run a program from outside: the names that its file must hold, and the line that does it. */
const WAYS: [names: string, line: RegExp][] = [
  [
    'subprocess',
    /\bsubprocess\.(?:run|Popen|call|check_\w+)\(|^(?!\s*def ).*(?<![\w.])(?:Popen|check_output|check_call)\(/,
  ],
  ['create_subprocess_exec pexpect pytester', /create_subprocess_\w+\(|pexpect\.spawn\(|\.runpytest\w*\(/],
  [
    'child_process execa',
    /(?:(?<![\w.])|\b(?:cp|child_?[pP]rocess)\.)(?:spawn|exec|execFile|fork|execa)(?:Sync|Async|Node)?[(`]/,
  ],
  ['Command cargo_bin', /\bexec\.Command(?:Context)?\(|\bCommand::(?:new|cargo_bin)\(/],
  ['ProcessBuilder ProcessStartInfo', /\bnew Process(?:Builder|StartInfo)\b/],
  ['Open3 popen proc_open shell_exec', /\bOpen3\.|\b(?:popen|proc_open|shell_exec)\(/],
  ['playwright puppeteer cy webdriver', /\bpage\.goto\(|\bcy\.(?:visit|request)\(|\bdriver\.get\(/],
];
/** Tests start these to set the scene, and they run none of the repository's code. */
const TOOL = /\(\s*\[?\s*["'`](?:git|hg|svn|openssl|tar|cp|rm|ls|ln|mkdir|chmod|which|echo|cat|sleep|uname)\b/;

function keysOf(names: string): number[] {
  const keys: number[] = [];
  visitNames(names, (key) => void keys.push(key));
  return keys;
}

async function findLaunchers(snapshot: Snapshot): Promise<Start[]> {
  const { graph, terms } = snapshot;
  const ways = WAYS.map(([names, line]) => ({ keys: keysOf(names), line }));
  const suspects = new Map(
    graph.files.flatMap(({ path, test, language }, file) => {
      const own = test && language ? terms[file] : undefined;
      const lines = own
        ? ways.flatMap(({ keys, line }) => (keys.some((key) => levelIn(own, key) >= 0) ? line : []))
        : [];
      return lines.length > 0 ? [[path, lines] as const] : [];
    }),
  );
  return [...(await snapshot.texts([...suspects.keys()]))].flatMap(([path, text]) =>
    text.split('\n').flatMap((line, at): Start[] => {
      const launches = line.length < 500 && suspects.get(path)?.some((way) => way.test(line)) && !TOOL.test(line);
      const vertex = launches ? symbolAt(graph, path, at + 1) : undefined;
      const note = 'starts a program that may run the change';
      return vertex === undefined ? [] : [{ vertex, line: at + 1, cost: FAR, note }];
    }),
  );
}

const known = new WeakMap<Graph, Start[]>();

/** The places where test code starts a process or drives a browser. What runs there is hidden from the graph. */
export async function launchersOf(snapshot: Snapshot): Promise<Start[]> {
  const found = known.get(snapshot.graph) ?? (await findLaunchers(snapshot));
  known.set(snapshot.graph, found);
  return found;
}
