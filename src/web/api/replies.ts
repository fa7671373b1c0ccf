/** A JSON Lines reply in batches, as it arrives, so that a large one is never held whole. */
export async function* jsonLines<Line>(response: Response): AsyncGenerator<Line[]> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk?.done === false; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}

/** Reads a reply to its end. The server stops working on one that nobody reads. */
export async function drain(response: Response): Promise<void> {
  await response.body?.pipeTo(new WritableStream());
}

const DOWNLOAD_START_MS = 60_000;

/** Saves a reply as a file. A plain link could not carry the token. */
export async function download(response: Response, fileName: string): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
}
