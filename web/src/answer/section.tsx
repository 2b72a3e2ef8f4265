import type { ReactNode } from 'react';
import { WithCode } from '../controls/with-code.tsx';
import { number } from '../wording.ts';

interface Props {
  title: string;
  size: number;
  /** What an empty list means. */
  none?: string;
  children: ReactNode;
}

export const Section = ({ title, size, none, children }: Props) => (
  <section className="part">
    <h3>
      {title} <span className="size">{number(size)}</span>
    </h3>
    {size > 0 ? children : <p className="faint">{none}</p>}
  </section>
);

export const Reasons = ({ reasons }: { reasons: readonly string[] }) => (
  <ul className="reasons">
    {reasons.map((reason, at) => (
      <li key={at}>
        <WithCode text={reason} />
      </li>
    ))}
  </ul>
);
