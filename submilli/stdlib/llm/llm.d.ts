// Ask the Blueprint's language models for text, or for a checked value of a given type.

/** What became of one prompt. A provider's failure is reported here, not thrown. */
export interface Completion {
  /** Whether the model finished its reply. */
  readonly ok: boolean;
  /** The reply, or the part that arrived; `null` if there was none. */
  readonly text: string | null;
  /**
   * `null` when `ok`. Otherwise `truncated`, `content-filtered`, `incomplete`, `invalid-output`,
   * `rate-limited`, `provider-unavailable`, `request-rejected`, `transport` or `cancelled`.
   */
  readonly reason: string | null;
  /** `reason` as a sentence. */
  readonly message: string | null;
  /** Whether the same prompt may work later. Nothing is retried for you. */
  readonly retryable: boolean;
  /** The provider's HTTP status; `null` if it never answered. */
  readonly status: number | null;
  /** The provider's word for why it stopped. Branch on `reason` instead. */
  readonly finishReason: string | null;
  /** `null` if the provider did not say. */
  readonly inputTokens: number | null;
  /** `null` if the provider did not say. */
  readonly outputTokens: number | null;
}

export interface Model {
  /** What to pass as `model`. */
  readonly name: string;
  /** What the Blueprint says the model is for. */
  readonly description: string | null;
  /** In tokens, if the Blueprint gives it. */
  readonly contextWindow: number | null;
}

/**
 * Send one prompt of up to 256 KB. `call(model, prompt)` gives a `Completion`.
 * `call<T>(model, prompt)` asks for JSON of type `T`, and gives it checked or throws `TypeError`.
 * @param schema JSON Schema text that shapes an untyped call. The reply is not checked against it.
 * @capability llm.call { model, prompt_count: 1 }
 */
export function call<T = Completion>(model: string, prompt: string, schema?: string | null): T;

/**
 * Send up to 128 prompts, several at a time, and give their results in the same order: a
 * `Completion[]`, or with `batch<T[]>` a checked `T` for each prompt.
 * @capability llm.call { model, prompt_count: $prompts.length }
 */
export function batch<T = Completion[]>(model: string, prompts: string[], schema?: string | null): T;

/**
 * The models that the caller is allowed to use.
 * @capability llm.call { prompt_count: 0 }
 */
export function models(): Model[];
