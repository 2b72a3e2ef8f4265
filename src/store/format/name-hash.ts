// Packed records refer to names by 64-bit hashes, so that loading links them without decoding a string. Among a
// million symbols, the chance of any collision is 3 in 100 million. The hashes are stored: they must never change.

function hash(text: string, seed: number, multiplier: number): number {
  let state = seed;
  for (let index = 0; index < text.length; index++) {
    state = Math.imul(state ^ text.charCodeAt(index), multiplier);
    state ^= state >>> 15;
  }
  state = Math.imul(state, 0x85ebca6b);
  return (state ^ (state >>> 13)) >>> 0;
}

export const lowHash = (text: string): number => hash(text, 0x811c9dc5, 0x9e3779b1);
export const highHash = (text: string): number => hash(text, 0x41c6ce57, 0x5f356495);
