import { type KeyboardEvent, useEffect, useId, useState } from 'react';
import type { Completion } from '../../../src/client/client.ts';
import { useLoad, useService } from '../shell/service.ts';
import { placeAndName } from '../wording.ts';
import { Icon } from './icon.tsx';

const SHOWN = 8;
const TYPING_MS = 70;

interface Props {
  label: string;
  accepts?: (completion: Completion) => boolean;
  autoFocus?: boolean;
  onPick: (completion: Completion) => void;
  /** Escape was pressed, with this text in the box. */
  onCancel?: (text: string) => void;
}

/** A search box that completes folders, files, symbols and refs. */
export function Finder({ label, accepts = () => true, autoFocus, onPick, onCancel }: Props) {
  const { client, repo } = useService();
  const id = useId();
  const [text, setText] = useState('');
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(0);
  /** Enter was pressed before the matches of this text came. */
  const [entered, setEntered] = useState<string>();
  const found = useLoad(
    async (signal) => (open ? { text, ...(await client.complete(repo, { text, limit: 40 }, { signal })) } : undefined),
    [text, open],
    TYPING_MS,
  );
  const options = (open && found.value?.completions.filter(accepts).slice(0, SHOWN)) || [];

  function pick(completion: Completion) {
    setText('');
    setOpen(false);
    onPick(completion);
  }

  useEffect(() => {
    if (entered === undefined || (entered === text && found.value?.text !== text)) return;
    setEntered(undefined);
    const option = options[active];
    if (option && entered === text) pick(option);
  }, [entered, text, found.value]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      setOpen(true);
      setActive((active + step + options.length) % options.length || 0);
    } else if (event.key === 'Enter') {
      if (open) setEntered(text);
    } else if (event.key === 'Escape') {
      setEntered(undefined);
      setOpen(false);
      onCancel?.(text);
    } else return;
    event.preventDefault();
  }

  return (
    <div className="finder">
      <Icon name="search" />
      <input
        role="combobox"
        aria-label={label}
        placeholder={label}
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={id}
        aria-activedescendant={options[active] && `${id}-${active}`}
        autoFocus={autoFocus}
        autoComplete="off"
        spellCheck={false}
        maxLength={400}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setActive(0);
          setOpen(true);
        }}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      <ul
        id={id}
        className="options"
        role="listbox"
        aria-label="Matches"
        hidden={options.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.map((option, at) => {
          const [place, name] = option.kind === 'ref' ? ['', option.value] : placeAndName(option.value);
          return (
            <li
              key={option.kind + option.value}
              id={`${id}-${at}`}
              role="option"
              aria-selected={at === active}
              onMouseMove={() => setActive(at)}
              onClick={() => pick(option)}
            >
              <Icon name={option.kind} />
              <code>{name}</code>
              <span className="place">{place}</span>
              <span className="faint">{option.detail}</span>
            </li>
          );
        })}
      </ul>
      {open && options.length === 0 && !found.loading && (text || found.problem) && (
        <p className="options none" role="status">
          {found.problem?.message ?? 'Nothing matches.'}
        </p>
      )}
    </div>
  );
}
