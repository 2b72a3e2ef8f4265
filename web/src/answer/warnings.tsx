import type { ImpactAnswer } from '../../../src/client/client.ts';
import { Icon } from '../controls/icon.tsx';
import { LongList } from '../controls/long-list.tsx';
import { WithCode } from '../controls/with-code.tsx';

export function Warnings({ warnings }: { warnings: ImpactAnswer['warnings'] }) {
  if (warnings.length === 0) return null;
  return (
    <div className="note warnings" role="note" aria-label="Warnings">
      <Icon name="warning" />
      <div>
        <LongList rows={warnings} first={4} className="plain">
          {({ message }) => <WithCode text={message} />}
        </LongList>
      </div>
    </div>
  );
}
