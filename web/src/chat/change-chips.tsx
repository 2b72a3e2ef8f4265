import type { ImpactRequest } from '../../../src/client/client.ts';
import { Icon, type IconName } from '../controls/icon.tsx';
import { count, placeAndName } from '../wording.ts';

export type Change = Pick<ImpactRequest, 'files' | 'symbols' | 'diff' | 'base' | 'head' | 'suppose'>;

export const EDITS = {
  delete: 'delete it',
  rename: 'rename it',
  add_parameter: 'add a required parameter',
  make_async: 'make it async',
};

interface Chip {
  icon: IconName;
  text: string;
  title?: string;
  /** The change without this part. */
  without: Change;
}

const MOST_CHIPS = 12;

function diffLabel(diff: string): string {
  const paths = [...diff.matchAll(/^--- (?:a\/)?([^\t\r\n]*).*\r?\n\+\+\+ (?:b\/)?([^\t\r\n]*)/gm)].map(
    ([, from = '', to = '']) => (to === '/dev/null' ? from : to),
  );
  const [first, ...others] = paths;
  if (!first) return 'Diff';
  return `Diff of ${placeAndName(first)[1]}${others.length > 0 ? ` and ${count(others.length, 'other file')}` : ''}`;
}

function chipsOf(change: Change): Chip[] {
  const listed = (field: 'files' | 'symbols', icon: IconName) =>
    (change[field] ?? []).map((id): Chip => {
      const rest = change[field]?.filter((other) => other !== id);
      const without = { ...change, [field]: rest?.length ? rest : undefined };
      return {
        icon: id.endsWith('/') ? 'package' : icon,
        text: icon === 'file' ? id : placeAndName(id)[1],
        title: id,
        without,
      };
    });
  const single = (field: 'diff' | 'base' | 'head', icon: IconName, label: (value: string) => string): Chip[] =>
    change[field] ? [{ icon, text: label(change[field]), without: { ...change, [field]: undefined } }] : [];
  return [
    ...single('diff', 'diff', diffLabel),
    ...single('head', 'ref', (ref) => ref),
    ...single('base', 'ref', (ref) => `${change.head ? '' : 'working tree '}against ${ref}`),
    ...listed('files', 'file'),
    ...listed('symbols', 'symbol'),
    ...(change.suppose ?? []).map(({ target }): Chip => ({
      icon: target.includes('#') ? 'symbol' : 'file',
      text: placeAndName(target)[1] || target,
      title: target,
      without: change,
    })),
  ];
}

export const isEmpty = (change: Change) => chipsOf(change).length === 0;

/** The parts of a change. With `onChange`, each can be removed. */
export function ChangeChips({ change, onChange }: { change: Change; onChange?: (change: Change) => void }) {
  const chips = chipsOf(change);
  const shown = onChange ? chips : chips.slice(0, MOST_CHIPS);
  if (chips.length === 0) return null;
  return (
    <ul className="chips" aria-label="The change">
      {shown.map(({ icon, text, title, without }, at) => (
        <li key={at} title={title}>
          <Icon name={icon} />
          <code>{text}</code>
          {onChange && (
            <button type="button" className="quiet" aria-label={`Remove ${text}`} onClick={() => onChange(without)}>
              <Icon name="close" />
            </button>
          )}
        </li>
      ))}
      {chips.length > shown.length && <li>and {chips.length - shown.length} more</li>}
    </ul>
  );
}
