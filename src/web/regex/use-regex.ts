import { useEffect } from "preact/hooks";
import type { Flavor } from "../../regex/result.ts";
import { unlessNotFound } from "../api/request.ts";
import type { RegexJob } from "../api/types.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useResource } from "../hooks/use-resource.ts";

const POLL_MS = 300;

export const isUnderWay = (job?: RegexJob) => job?.status === "queued" || job?.status === "running";

/** A type's latest job, followed until it ends, and its latest regex. The job need not have been started here. */
export function useRegex(type: string, flavor: Flavor) {
  const { api, info } = useCollection();
  const state = useResource(async () => {
    const job = (await api.jobs()).jobs.find((each) => each.type === type && each.flavor === flavor);
    if (isUnderWay(job)) return { job };
    const regex = await api.regex(type, flavor).catch(unlessNotFound);
    return { job, regex };
  }, [info.version]);

  useEffect(() => {
    const timer = isUnderWay(state.data?.job) ? setTimeout(state.reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [state.data]);
  return state;
}
