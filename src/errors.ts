/** What went wrong, in terms that each door maps to its own status or exit code. */
export type ErrorKind = "invalid" | "not-found" | "conflict" | "too-large" | "busy" | "storage";

/** A failure that the user can act on. Its message names the cause. */
export class FragtagError extends Error {
  override readonly name: string = "FragtagError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}
