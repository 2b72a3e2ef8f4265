import { useLoad, useService } from '../shell/service.ts';

interface Marks {
  /** The line to mark, and a word in it. */
  line?: number;
  word?: string;
}

function marked(text: string, word = '') {
  const at = word ? text.indexOf(word) : -1;
  if (at < 0) return text;
  return (
    <>
      {text.slice(0, at)}
      <mark>{word}</mark>
      {text.slice(at + word.length)}
    </>
  );
}

/** Numbered lines of the indexed text, fetched when shown. */
export function Excerpt({ of, ...marks }: Marks & { of: { file: string; startLine: number; endLine: number } }) {
  const { client, repo } = useService();
  const { value, problem } = useLoad(
    (signal) => client.tool('read_source', { repo, ...of }, { signal }),
    [JSON.stringify(of)],
  );
  return value ? <Source value={value} {...marks} /> : <p className="excerpt pending">{problem?.message}</p>;
}

export function Source({ value, line, word }: Marks & { value: { startLine: number; text: string } }) {
  const lines = value.text.split('\n').map((text) => text.slice(0, 400));
  const indent = Math.min(...lines.map((text) => (text.trim() ? text.search(/\S/) : Infinity)));
  return (
    <pre className="excerpt" tabIndex={0}>
      {lines.map((text, at) => {
        const here = value.startLine + at === line;
        return (
          <code key={at} className={here ? 'here' : undefined} data-line={value.startLine + at}>
            {marked(text.slice(indent), here ? word : '')}
            {'\n'}
          </code>
        );
      })}
    </pre>
  );
}
