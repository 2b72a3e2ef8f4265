import { topic } from '../../model/topics.ts';
import type { Kind } from '../contract.ts';
import { nameIn } from '../keys.ts';
import { gatherMentions, type Mention } from '../mentions.ts';
import { isCompound } from '../spelling.ts';

/** Tasks, topics, queues and events. Whoever listens provides the name, and whoever sends uses it. */
export const messages: Kind<Mention[]> = {
  topic: topic('contracts.messages'),
  gather(files, repository) {
    const gathered = gatherMentions(files);
    const provisions = gathered.provisions.map((one) => ({ ...one, incidental: repository.isTest(one.path) }));
    // That a test stops sending leaves no listener idle.
    const uses = gathered.uses.map((use) => ({ ...use, passive: repository.isTest(use.path) }));
    const byKey = Map.groupBy(provisions, ({ key }) => key);
    return {
      provisions,
      uses,
      match({ key, path }, foreign) {
        const found = (byKey.get(key) ?? []).filter((one) => !one.incidental || (!foreign && one.path === path));
        // Another repository may mean something else by a single word.
        return { found, sure: !foreign || isCompound(nameIn(key)) };
      },
    };
  },
};
