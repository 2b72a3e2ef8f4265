import { useEffect, useState } from 'react';
import { Icon, type IconName } from './icon.tsx';

async function copy(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // A team's service is often plain HTTP, where browsers offer only the old way.
  const supply = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', supply, { once: true });
  if (!document.execCommand('copy')) throw new Error('The browser refused to copy.');
}

export function CopyButton({ label, text, icon = 'copy' }: { label: string; text: string; icon?: IconName }) {
  const [outcome, setOutcome] = useState<'Copied' | 'Not copied'>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 1600);
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <button
      className="quiet"
      onClick={() =>
        void copy(text).then(
          () => setOutcome('Copied'),
          () => setOutcome('Not copied'),
        )
      }
    >
      <Icon name={outcome === 'Copied' ? 'check' : icon} />
      <span aria-live="polite">{outcome ?? label}</span>
    </button>
  );
}
