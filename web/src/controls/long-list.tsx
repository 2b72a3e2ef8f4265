import { type ReactNode, useState } from 'react';
import { number } from '../wording.ts';

interface Props<Row> {
  rows: readonly Row[];
  first: number;
  /** How many rows a click adds. */
  step?: number;
  className?: string;
  children: (row: Row, position: number) => ReactNode;
}

export function LongList<Row>({ rows, first, step = 50, className = 'rows', children }: Props<Row>) {
  // A button that hides one row takes the room of that row.
  const [asked, setAsked] = useState(first);
  const shown = rows.length === asked + 1 ? rows.length : asked;
  const left = rows.length - shown;
  return (
    <>
      <ul className={className}>
        {rows.slice(0, shown).map((row, at) => (
          <li key={at}>{children(row, at)}</li>
        ))}
      </ul>
      {left > 0 && (
        <button className="quiet more" onClick={() => setAsked(shown + step)}>
          Show {number(Math.min(left, step))} more{left > step && ` of ${number(left)}`}
        </button>
      )}
    </>
  );
}
