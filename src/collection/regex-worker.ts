import type { MessagePort } from "node:worker_threads";
import { learnRegex } from "../regex/learn-regex.ts";
import type { RegexExample, RegexOptions } from "../regex/result.ts";
import { replyWith } from "./worker-pool.ts";

export interface RegexTask {
  /** JSON arrays of the examples. */
  pages: string[];
  options: Omit<RegexOptions, "onProgress">;
  progress: MessagePort;
}

export default function search({ pages, options, progress }: RegexTask) {
  const examples = pages.flatMap((page) => JSON.parse(page) as RegexExample[]);
  return replyWith(() => learnRegex(examples, { ...options, onProgress: (report) => progress.postMessage(report) }));
}
