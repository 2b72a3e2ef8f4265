import { scratchRepo } from '../support/scratch.js';

export const TOPICS = ['invoice', 'parcel', 'ticket', 'wallet', 'basket', 'coupon'];

const moduleOf = (topic, version) => `def total_${topic}(rows):\n    return len(rows) + ${version}\n`;
const testOf = (topic, version) =>
  `from app.${topic} import total_${topic}\n\n\ndef test_total():\n    assert total_${topic}([]) == ${version}\n`;

/** One module of the project with its test, as they stand at `version`. */
export const topicAt = (topic, version) => ({
  [`app/${topic}.py`]: moduleOf(topic, version),
  [`tests/test_${topic}.py`]: testOf(topic, version),
});

/** Six modules that have nothing to do with each other, each with a test, in one commit. */
export const projectRepo = (more = {}) =>
  scratchRepo(Object.assign({ 'app/__init__.py': '' }, ...TOPICS.map((topic) => topicAt(topic, 0)), more));
