import { useLoad, useService } from '../shell/service.ts';

interface Props {
  of: { file: string; startLine: number; endLine: number } | { symbol: string; limit: number };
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

/** Numbered lines of the indexed text. */
export function Excerpt({ of, line, word }: Props) {
  const { client, repo } = useService();
  const { value, problem } = useLoad(
    (signal) => client.tool('read_source', { repo, ...of }, { signal }),
    [JSON.stringify(of)],
  );
  if (!value) return <p className="excerpt pending">{problem?.message}</p>;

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
