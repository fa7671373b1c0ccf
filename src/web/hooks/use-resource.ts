import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Resource<Data> {
  /** The latest that was loaded. It stays while the next is on its way, so the screen does not flicker. */
  data?: Data;
  error?: Error;
  loading: boolean;
  /** Resolves when the new data, or its error, is in place. */
  reload(): Promise<void>;
}

/** Loads now, and whenever one of `inputs` changes. A reply that a later request has overtaken is dropped. */
export function useResource<Data>(load: (signal: AbortSignal) => Promise<Data>, inputs: unknown[]): Resource<Data> {
  const [state, setState] = useState<Omit<Resource<Data>, "reload">>({ loading: true });
  const running = useRef<AbortController | null>(null);
  const latestRun = useRef(Promise.resolve());
  const latestLoad = useRef(load);
  latestLoad.current = load;

  function reload(): Promise<void> {
    running.current?.abort();
    running.current = new AbortController();
    latestRun.current = loadUnless(running.current.signal);
    return latestRun.current;
  }

  async function loadUnless(signal: AbortSignal): Promise<void> {
    const own = running.current;
    setState(({ data }) => ({ data, loading: true }));
    try {
      const data = await latestLoad.current(signal);
      if (!signal.aborted) setState({ data, loading: false });
    } catch (error) {
      if (!signal.aborted) setState(({ data }) => ({ data, error: error as Error, loading: false }));
    }
    // Whoever waits for fresh data must wait for the request that overtook this one.
    if (running.current !== own) await latestRun.current;
  }

  useLayoutEffect(() => {
    reload();
    return () => running.current?.abort();
  }, inputs);

  return { ...state, reload };
}
