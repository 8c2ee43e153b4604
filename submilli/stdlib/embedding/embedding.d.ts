// Turn texts into vectors with the Blueprint's embedding models.

/** One unit-length vector per text, so a dot product is the cosine similarity. */
export interface Embeddings {
  /** How many vectors there are. */
  readonly count: number;
  /** How many numbers each has. */
  readonly dimensions: number;
  /** The alias that made them. */
  readonly model: string;
  /** Vectors can be compared only when their identities are equal. */
  readonly identity: string;
  /** For the whole call; `null` if the provider did not say. */
  readonly inputTokens: number | null;
  /** A new array with the vector of `texts[index]`. */
  vector(index: number): number[];
  /** That vector as little-endian float32, four bytes a number, for storing. */
  bytes(index: number): Uint8Array;
}

export interface EmbeddingModel {
  /** What to pass as `model`. */
  readonly name: string;
  /** What the Blueprint says the alias is for. */
  readonly description: string | null;
  readonly dimensions: number;
  /** The `identity` of its results. */
  readonly identity: string;
  /** The longest text it takes, in UTF-8 bytes. Split longer ones: nothing is cut for you. */
  readonly maxInputBytes: number;
  readonly maxInputTokens: number | null;
}

/**
 * Embed 1 to 128 texts of at most 2 MiB in all. Gives every vector or throws.
 * @param purpose `"document"` for the texts to be searched, `"query"` for the question.
 * @capability embedding.embed { model, input_count: $texts.length }
 */
export function embed(model: string, texts: string[], purpose: "document" | "query"): Embeddings;

/**
 * The aliases that the caller is allowed to use.
 * @capability embedding.embed { model, input_count: 0 }
 */
export function models(): EmbeddingModel[];
