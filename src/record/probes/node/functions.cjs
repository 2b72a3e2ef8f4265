// Asks V8 which of the repository's functions have run, and finds their lines in the source.
const { existsSync, readFileSync } = require('node:fs');
const { Session } = require('node:inspector');
const { SourceMap } = require('node:module');
const path = require('node:path');
const { fileURLToPath } = require('node:url');

const ROOT = path.join(process.env.AFTERSHOCK_ROOT, path.sep);
let session;
const scripts = new Map();

/** A session in the same thread answers at once. */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (error, result) => (answer = error ?? result));
  if (answer instanceof Error) throw answer;
  return answer;
}

const pathOf = (url) => (url.startsWith('file:') ? fileURLToPath(url) : url.replace(/\?.*/, ''));
const isOwn = (file) => file.startsWith(ROOT) && !file.slice(ROOT.length).split(path.sep).includes('node_modules');

function readMap(file, address) {
  const inline = /^data:[^,]*base64,/.exec(address);
  const home = inline ? file : path.resolve(path.dirname(file), decodeURIComponent(address));
  try {
    const payload = JSON.parse(inline ? Buffer.from(address.slice(inline[0].length), 'base64') : readFileSync(home));
    const resolve = (source) => path.resolve(path.dirname(home), payload.sourceRoot ?? '', pathOf(source));
    // Transformers name the one file that they were given from all sorts of folders.
    const isSame = payload.sources?.length === 1 && path.basename(payload.sources[0]) === path.basename(file) && inline;
    return { map: new SourceMap(payload), sourceOf: (source) => (isSame ? file : resolve(source)) };
  } catch {
    return undefined;
  }
}

const startsIn = (text) => [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];

/** The lines of a file that was rewritten on its way in, with no source map. Any of its functions may be meant. */
function linesIfMoved(file, text, starts) {
  const source = existsSync(file) ? readFileSync(file, 'utf8').replace(/^\uFEFF/, '') : text;
  const lines = startsIn(source);
  const found = text.indexOf(source);
  const isInPlace = (found >= 0 && found < (starts[1] ?? Infinity)) || lines.every((start, at) => start === starts[at]);
  return isInPlace ? undefined : lines.map((_, at) => at + 1);
}

function readScript(scriptId, file) {
  const text = ask('Debugger.getScriptSource', { scriptId }).scriptSource;
  const comment = [...text.matchAll(/^\/\/# sourceMappingURL=(\S+)/gm)].at(-1);
  const starts = startsIn(text);
  const mapped = (comment && readMap(file, comment[1])) ?? { anyLine: linesIfMoved(file, text, starts) };
  return { starts, length: text.length, codeEnd: comment?.index ?? text.length, ...mapped };
}

function placeOf({ starts, map, sourceOf }, file, offset) {
  const line = starts.findLastIndex((start) => start <= offset);
  if (!map) return [file, line + 1];
  const { originalSource, originalLine } = map.findEntry(line, offset - starts[line]);
  return originalSource === undefined ? [file, 0] : [sourceOf(originalSource), originalLine + 1];
}

/** The script itself, or the function in which a loader has wrapped it. */
const isTopLevel = ({ length, codeEnd }, { functionName, ranges: [{ startOffset, endOffset }] }) =>
  endOffset > codeEnd ||
  functionName === 'Object.<anonymous>' ||
  (!functionName && startOffset === 0 && endOffset === length);

exports.start = () => {
  const opened = new Session();
  try {
    opened.connect();
  } catch {
    // The process of `node --test` that only starts the others has no inspector.
    return;
  }
  session = opened;
  ask('Profiler.enable');
  ask('Profiler.startPreciseCoverage', { callCount: true, detailed: false });
};

/** By file, the lines of the functions that have run since the last call. */
exports.take = () => {
  const ran = {};
  if (!session) return ran;
  const own = ask('Profiler.takePreciseCoverage').result.filter(({ url }) => isOwn(pathOf(url)));
  const unread = own.filter(({ scriptId }) => !scripts.has(scriptId));
  if (unread.length > 0) {
    ask('Debugger.enable');
    for (const { scriptId, url } of unread) scripts.set(scriptId, readScript(scriptId, pathOf(url)));
    ask('Debugger.disable');
  }
  for (const { scriptId, url, functions } of own) {
    const [script, file] = [scripts.get(scriptId), pathOf(url)];
    if (script.anyLine) (ran[file] ??= []).push(...script.anyLine);
    for (const one of functions.filter(({ ranges }) => ranges[0].count > 0)) {
      const { startOffset, endOffset } = one.ranges[0];
      // A source map may lack either end of a function.
      const offsets = script.map ? [startOffset, endOffset - 1] : [startOffset];
      const places = isTopLevel(script, one)
        ? [[placeOf(script, file, script.codeEnd - 1)[0], 0]]
        : offsets.map((offset) => placeOf(script, file, offset));
      for (const [source, line] of places) (ran[source] ??= []).push(line);
    }
  }
  return ran;
};

exports.isOwn = isOwn;
