import { useLayoutEffect, useRef } from "preact/hooks";

/** Listens for as long as the component is shown, always with the latest `listener`. */
export function useListener<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const forward = (event: Event) => latest.current(event as E);
    target.addEventListener(type, forward);
    return () => target.removeEventListener(type, forward);
  }, [target, type]);
}
