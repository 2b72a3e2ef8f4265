import { type ClipboardEvent, type KeyboardEvent, useRef, useState } from 'react';
import type { Completion, ImpactAnswer, ImpactRequest } from '../../../src/client/client.ts';
import { hasFileHeader, splitPasted } from '../../../src/model/pasted-diff.ts';
import { Finder } from '../controls/finder.tsx';
import { Icon } from '../controls/icon.tsx';
import { type Change, ChangeChips, isEmpty } from './change-chips.tsx';
import { SubjectBar } from './subject-bar.tsx';

/** A branch is judged against the trunk, until a second ref is picked as its base. */
function withPick(change: Change, { kind, value }: Completion, trunk: string | undefined): Change {
  if (kind !== 'ref') {
    const field = kind === 'symbol' ? 'symbols' : 'files';
    return { ...change, [field]: [...new Set([...(change[field] ?? []), value])] };
  }
  if (change.head || value === trunk || value === `origin/${trunk}`) return { ...change, base: value };
  return { ...change, head: value, base: change.base ?? trunk ?? 'HEAD' };
}

interface Props {
  running: boolean;
  /** There is a conversation to follow up on. */
  following: boolean;
  subject?: ImpactAnswer['subject'];
  /** Absent where the service has no model. */
  model?: { on: boolean; toggle: () => void };
  trunk?: string;
  onAsk: (request: ImpactRequest) => void;
  onStop: () => void;
  onReset: () => void;
}

export function Composer({ running, following, subject, model, trunk, onAsk, onStop, onReset }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  const [change, setChange] = useState<Change>({});
  const [finding, setFinding] = useState<'button' | '@'>();
  const ready = text.trim() !== '' || !isEmpty(change);

  function submit() {
    if (!ready || running) return;
    onAsk({ ...change, question: text.trim() || undefined });
    setText('');
    setChange({});
    closeFinder();
  }

  function closeFinder() {
    setFinding(undefined);
    box.current?.focus();
  }

  function insert(words: string) {
    const area = box.current;
    area?.setRangeText(words, area.selectionStart, area.selectionEnd, 'end');
    if (area) setText(area.value);
  }

  /** Typing on past a name leaves it in the question, where `@` marks it as code. */
  function onFinderKeyDown(event: KeyboardEvent) {
    if (finding !== '@' || !(event.target instanceof HTMLInputElement) || !/^[ ?,!]$/.test(event.key)) return;
    event.preventDefault();
    insert(`@${event.target.value}${event.key}`);
    closeFinder();
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    const atWordStart = /(^|\s)$/.test(text.slice(0, event.currentTarget.selectionStart));
    if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) submit();
    else if (event.key === '@' && atWordStart) setFinding('@');
    else if (event.key === 'Escape' && running) onStop();
    else return;
    event.preventDefault();
  }

  function onPaste(event: ClipboardEvent) {
    const { words, diff } = splitPasted(event.clipboardData.getData('text/plain'));
    // A bare hunk stays in the question, and the service finds its file.
    if (!diff || !hasFileHeader(diff)) return;
    event.preventDefault();
    if (!change.diff?.includes(diff)) setChange({ ...change, diff: (change.diff ?? '') + diff });
    insert(words);
  }

  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {subject && isEmpty(change) && (
        <SubjectBar subject={subject} onChange={() => setFinding('button')} onAsk={running ? undefined : onAsk} />
      )}
      <ChangeChips change={change} onChange={setChange} />
      <textarea
        ref={box}
        aria-label="Question"
        placeholder={following ? 'Ask a follow-up' : 'Ask a question, paste a diff, or type @ to pick code'}
        rows={1}
        maxLength={20_000}
        autoFocus
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      <div className="actions" onKeyDown={onFinderKeyDown}>
        {finding ? (
          <Finder
            label="File, symbol or branch"
            autoFocus
            onPick={(completion) => {
              const inSentence = finding === '@' && completion.kind !== 'ref' && text.trim() !== '';
              if (inSentence) insert(`\`${completion.value}\``);
              else setChange(withPick(change, completion, trunk));
              closeFinder();
            }}
            onCancel={(typed) => {
              if (finding === '@') insert(`@${typed}`);
              closeFinder();
            }}
          />
        ) : (
          <button type="button" className="quiet pick" title="Pick code (@)" onClick={() => setFinding('button')}>
            <Icon name="plus" />
            <span className={following ? 'unseen' : undefined}>File, symbol or branch</span>
          </button>
        )}
        <span className="spacer" />
        {model && (
          <label className="check">
            <input type="checkbox" checked={model.on} onChange={model.toggle} />
            Use Claude
          </label>
        )}
        {following && (
          <button type="button" className="quiet" onClick={onReset}>
            New chat
          </button>
        )}
        {running ? (
          <button key="stop" type="button" className="stop" onClick={onStop}>
            <Icon name="stop" />
            Stop
          </button>
        ) : (
          <button key="ask" className="primary" disabled={!ready}>
            <Icon name="arrow" />
            Ask
          </button>
        )}
      </div>
    </form>
  );
}
