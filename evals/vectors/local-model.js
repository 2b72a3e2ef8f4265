import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

const MODEL = 'Xenova/all-MiniLM-L6-v2';
/** About the 256 tokens that the model was trained on. */
const CHARACTERS = 900;

/** `folder` holds an installation of @huggingface/transformers. The model and its vectors are kept there too. */
export async function openModel(folder) {
  const { pipeline } = createRequire(join(folder, 'package.json'))('@huggingface/transformers');
  const model = await pipeline('feature-extraction', MODEL, {
    dtype: 'q8',
    cache_dir: join(folder, 'cache'),
    session_options: { intraOpNumThreads: 1 },
  });
  const file = join(folder, 'vectors.bin');
  const known = existsSync(file) ? deserialize(readFileSync(file)) : new Map();
  return {
    async embed(texts) {
      const vectors = [];
      for (const text of texts.map((whole) => whole.slice(0, CHARACTERS))) {
        if (!known.has(text)) known.set(text, (await model(text, { pooling: 'mean', normalize: true })).data);
        vectors.push([...known.get(text)]);
      }
      return vectors;
    },
    save: () => writeFileSync(file, serialize(known)),
  };
}
