/**
 * One further kind of fact about a file, such as the routes that it serves. A `TopicReader` derives its value while
 * the file is indexed, and `Graph.topicOf` gives it back. The value is stored as JSON under the topic's name.
 */
export interface Topic<Value> {
  readonly name: string;
  /** Never set. It ties the topic to the type of its value. */
  readonly value?: Value;
}

export const topic = <Value>(name: string): Topic<Value> => ({ name });

/** One file's values, by the name of their topic. */
export type TopicValues = Record<string, unknown>;

/** The reader of the topic has vouched for the type. */
export const valueIn = <Value>(values: TopicValues | undefined, { name }: Topic<Value>): Value | undefined =>
  values?.[name] as Value | undefined;
