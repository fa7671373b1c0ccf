import { STATUS_CODES } from "node:http";
import { type ErrorKind, FragtagError } from "../errors.ts";
import { Reply } from "./reply.ts";

const STATUS: Record<ErrorKind, number> = {
  invalid: 400,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  busy: 503,
  storage: 507,
};

/** A refusal that only HTTP has, such as a missing token. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface Problem {
  type: "about:blank";
  title: string;
  status: number;
  detail: string;
  line?: number;
  column?: number;
}

/** An RFC 9457 problem document. Only a message that was written for users gets into it. */
export function toProblem(error: unknown): Problem {
  const problem = (status: number, detail: string): Problem => ({
    type: "about:blank",
    title: STATUS_CODES[status] ?? "Error",
    status,
    detail,
  });
  if (error instanceof HttpError) return problem(error.status, error.message);
  if (!(error instanceof FragtagError)) return problem(500, "An internal error, which is in the server's log.");
  const { line, column } = error as { line?: number; column?: number };
  return { ...problem(STATUS[error.kind], error.message), line, column };
}

export function problemReply(error: unknown): Reply {
  const problem = toProblem(error);
  const headers: Record<string, string> = {};
  if (problem.status === 401) headers["www-authenticate"] = "Bearer";
  if (problem.status === 503) headers["retry-after"] = "1";
  return new Reply(problem.status, "application/problem+json", JSON.stringify(problem), headers);
}
