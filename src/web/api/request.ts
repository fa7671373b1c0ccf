const TOKEN_KEY = "fragtag.token";

/** Fires "refused" when the server wants a token, or another one. */
export const tokenEvents = new EventTarget();

/** The token lasts as long as the browser's tab, and never goes into a URL. */
export const token = {
  get: () => sessionStorage.getItem(TOKEN_KEY),
  set: (value: string) => sessionStorage.setItem(TOKEN_KEY, value),
  clear: () => sessionStorage.removeItem(TOKEN_KEY),
};

export class ApiError extends Error {
  /** 0 if the server was not reached. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const isNotFound = (error: unknown) => error instanceof ApiError && error.status === 404;

/** For `catch`, where it is no fault that the thing is not there. */
export function unlessNotFound(error: unknown): undefined {
  if (!isNotFound(error)) throw error;
}

export type Query = Record<string, string | number | boolean | undefined>;

export interface RequestOptions {
  query?: Query;
  /** Sent as JSON, unless it is a file. */
  body?: object;
  signal?: AbortSignal;
}

/** Throws an `ApiError` with the server's own words for any reply but success. */
export async function request(method: string, path: string, options: RequestOptions = {}): Promise<Response> {
  const { query = {}, body, signal } = options;
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query))
    if (value !== undefined && value !== "") search.set(name, `${value}`);
  const headers = new Headers();
  if (token.get()) headers.set("authorization", `Bearer ${token.get()}`);
  if (body) headers.set("content-type", body instanceof Blob ? "application/octet-stream" : "application/json");

  const response = await fetch(search.size > 0 ? `${path}?${search}` : path, {
    method,
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new ApiError(0, "The server did not answer. Check that fragtag is running, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 401) tokenEvents.dispatchEvent(new Event("refused"));
  // A proxy's error page is not a problem document.
  const problem = await response.json().catch(() => undefined);
  throw new ApiError(response.status, problem?.detail ?? `The server answered with status ${response.status}.`);
}

export async function requestJson<Reply>(method: string, path: string, options?: RequestOptions): Promise<Reply> {
  return (await request(method, path, options)).json();
}
