import { useRef, useState } from "preact/hooks";

export interface Action {
  busy: boolean;
  succeeded?: boolean;
  /** Why the last one failed. */
  error?: Error;
  /** Does nothing while another is under way, so a key pressed twice cannot save twice. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  const running = useRef(false);

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false, succeeded: true });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    } finally {
      running.current = false;
    }
  }

  return { ...state, run };
}
