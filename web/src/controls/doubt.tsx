const DOUBTS: Record<string, string> = {
  dispatch: 'Through a base type or interface, so it may not happen at run time',
  guessed: 'Matched by name alone',
};

/** Marks a use that is not certain. */
export const Doubt = ({ confidence = 'exact' }: { confidence?: string }) =>
  confidence in DOUBTS && (
    <span className={`tag ${confidence}`} title={DOUBTS[confidence]}>
      {confidence}
    </span>
  );
