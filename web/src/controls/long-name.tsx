import { Fragment } from 'react';

/** A name or a path that wraps between its parts rather than within one. */
export const LongName = ({ text }: { text: string }) =>
  text.split(/(?<=[^./_][./_])/).map((part, at) => (
    <Fragment key={at}>
      {at > 0 && <wbr />}
      {part}
    </Fragment>
  ));
