import { type ReactNode, useState } from 'react';
import type { ProblemError } from '../../../src/client/client.ts';
import { Icon, Logo } from '../controls/icon.tsx';

function State({ title, busy, children }: { title: string; busy?: boolean; children?: ReactNode }) {
  return (
    <div className={busy ? 'state busy' : 'state'}>
      <Logo />
      <h1>{title}</h1>
      {children}
    </div>
  );
}

export const Waiting = ({ title, detail }: { title: string; detail?: string }) => (
  <State title={title} busy>
    <p role="status">{detail}</p>
  </State>
);

export const NoRepository = ({ onRetry }: { onRetry: () => void }) => (
  <State title="No repository yet">
    <p>Add one from a terminal, by its folder or its git URL.</p>
    <code className="command">aftershock index path/to/repository</code>
    <button onClick={onRetry}>Look again</button>
  </State>
);

interface ProblemProps {
  problem: ProblemError;
  onRetry?: () => void;
  onSuggestion?: (suggestion: string) => void;
}

export function ProblemNote({ problem, onRetry, onSuggestion }: ProblemProps) {
  return (
    <div className="note problem" role="alert">
      <Icon name="warning" />
      <div>
        <p>{problem.message}</p>
        <div className="choices">
          {problem.suggestions.length > 0 && <span>Did you mean</span>}
          {problem.suggestions.map((name) =>
            onSuggestion ? (
              <button key={name} onClick={() => onSuggestion(name)}>
                <code>{name}</code>
              </button>
            ) : (
              <code key={name}>{name}</code>
            ),
          )}
          {onRetry && problem.suggestions.length === 0 && <button onClick={onRetry}>Try again</button>}
        </div>
      </div>
    </div>
  );
}

export const Failure = (props: ProblemProps) => (
  <State title="That did not work">
    <ProblemNote {...props} />
  </State>
);

export function KeyForm({ refused, onKey }: { refused: boolean; onKey: (key: string) => void }) {
  const [key, setKey] = useState('');
  return (
    <State title="This service needs a key">
      <p>Whoever runs it can give you one. It is kept in this browser only.</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onKey(key.trim());
        }}
      >
        <input
          type="password"
          aria-label="API key"
          placeholder="API key"
          autoComplete="off"
          autoFocus
          required
          pattern="\s*[!-~]+\s*"
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
        <button className="primary">Continue</button>
      </form>
      {refused && (
        <p className="refused" role="alert">
          That key was not accepted.
        </p>
      )}
    </State>
  );
}
