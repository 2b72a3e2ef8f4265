/** The members of strings, collections, streams, promises and requests, in the languages' own libraries. */
const COMMON_MEMBERS = new Set(
  `add all any append apply at bind call catch clear clone close compare concat constructor contains copy count data decode
  delete each encode end entries equals error every exec extend fetch filter find first flush foreach format get has headers
  id includes index indexof insert isempty items iter join json key keys last len length lock lower map match max message method
  min name new next open parse path pop push put read reduce remove replace reset resolve reverse run search send set setdefault
  shift size slice some sort split start startswith status string strip test text then tostring trim type unwrap update upper url
  value values write`.split(/\s+/),
);

/** On a receiver of unknown type, such a name says next to nothing about its target. */
export const isCommonMember = (word: string): boolean => COMMON_MEMBERS.has(word.toLowerCase().replaceAll('_', ''));
