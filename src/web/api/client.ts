import type { Flavor } from "../../regex/result.ts";
import type { Example, TaggedRecord } from "../../text/record.ts";
import { type Query, type RequestOptions, request, requestJson } from "./request.ts";
import type {
  Access,
  BadRow,
  Change,
  CollectionInfo,
  CollectionSummary,
  ExamplePage,
  Lesson,
  ListedGrammar,
  RegexJob,
  ReviewOutcome,
  ReviewPage,
  StoredRegex,
  Terminal,
} from "./types.ts";

export interface LabelFileReport {
  added: number;
  replaced: number;
  unchanged: number;
  unused: number;
  rows: BadRow[];
  notes: string[];
}

const segment = encodeURIComponent;

export const service = {
  access: () => requestJson<{ access: Access }>("GET", "/v1/access"),
  collections: () => requestJson<{ collections: CollectionSummary[] }>("GET", "/v1/collections"),
  cancelJob: (id: string) => requestJson<RegexJob>("DELETE", `/v1/jobs/${id}`),
};

export type CollectionApi = ReturnType<typeof collectionApi>;

/** The routes under one collection. */
export function collectionApi(name: string) {
  const root = `/v1/collections/${segment(name)}`;
  const call = <Reply>(method: string, path: string, options?: RequestOptions) =>
    requestJson<Reply>(method, root + path, options);
  const get = <Reply>(path: string, query?: Query) => call<Reply>("GET", path, { query });

  return {
    info: () => get<CollectionInfo>(""),
    create: (from?: string) => call("PUT", "", { body: { from } }),
    erase: () => call("DELETE", ""),
    export: () => request("GET", `${root}/export`),

    tag: (text: string, signal?: AbortSignal) =>
      call<TaggedRecord>("POST", "/tag", { body: { text, explain: true }, signal }),
    tagFile: (file: File, query: Query, signal?: AbortSignal) =>
      request("POST", `${root}/tag/file`, { body: file, query: { name: file.name, ...query }, signal }),

    teach: (example: Example & Pick<TaggedRecord, "id" | "meta">) =>
      call<Lesson>("POST", "/examples", { body: example, query: { rescore: true } }),
    teachFile: (file: File) =>
      call<LabelFileReport>("POST", "/examples/file", { body: file, query: { name: file.name } }),
    undo: (lesson: Lesson) => call<{ changes: Change[] }>("POST", "/undo", { body: lesson }),
    examples: (query: { search: string; type: string; offset: number; limit: number }) =>
      get<ExamplePage>("/examples", query),
    forget: (id: number) => call("DELETE", `/examples/${id}`),

    queue: () => get<ReviewPage>("/review", { limit: 1, explain: true }),
    history: () => get<{ history: ReviewOutcome[] }>("/review/history"),
    skip: (reviewId: number) => call("POST", `/review/${reviewId}/skip`),
    dismiss: (reviewId: number) => call("DELETE", `/review/${reviewId}`),
    emptyQueue: () => call("DELETE", "/review"),

    grammars: (type?: string) => get<{ grammars: ListedGrammar[] }>("/grammars", { type }),
    examplesBehind: (type: string, rule: string, limit: number) =>
      call<{ examples: { text: string; id?: number }[] }>("POST", "/grammars/examples", {
        body: { type, rule, limit },
      }),
    writtenRules: () => get<{ rules: string }>("/rules"),
    setWrittenRules: (rules: string) => call("PUT", "/rules", { body: { rules } }),
    terminals: () => get<{ terminals: Terminal[] }>("/terminals"),
    setTerminal: (terminal: Terminal) => call("PUT", `/terminals/${segment(terminal.name)}`, { body: terminal }),
    removeTerminal: (terminal: string) => call("DELETE", `/terminals/${segment(terminal)}`),

    jobs: () => get<{ jobs: RegexJob[] }>("/jobs"),
    regex: (type: string, flavor: Flavor) => get<StoredRegex>(`/types/${segment(type)}/regex`, { flavor }),
    startRegex: (type: string, flavor: Flavor) =>
      call<RegexJob>("POST", `/types/${segment(type)}/regex`, { body: { flavor } }),
  };
}
