/** Waits before a load. If the inputs change meanwhile, the load ends here, so typing sends few requests. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
