/** One line of a table. */
export interface Row {
  table: string;
  measure: string;
  /** The cells that follow the measure, by their headings. */
  cells: Record<string, string>;
  /** A ratio to a peer that the chart shows. */
  bar?: { label: string; ratio: number; floor: number };
}

export const figure = (value: number) => value.toLocaleString("en-GB", { maximumSignificantDigits: 3 });
export const whole = (value: number) => Math.round(value).toLocaleString("en-GB");
export const times = (ratio: number) => `${figure(ratio)}x`;
export const perSecond = (rate: number) => `${figure(rate)}/s`;
export const megabytes = (size: number) => `${whole(size)} MB`;

export function duration(seconds: number): string {
  if (seconds >= 1) return `${figure(seconds)} s`;
  return seconds >= 0.001 ? `${figure(seconds * 1e3)} ms` : `${figure(seconds * 1e6)} µs`;
}

const verdict = (floorMet: boolean, aimMet: boolean) =>
  aimMet ? "aim met" : floorMet ? "floor met" : "**floor missed**";

/** The cells for a ratio, where more is better. */
export function atLeast(ratio: number, floor: number, aim?: number): Row["cells"] {
  return {
    ratio: times(ratio),
    floor: times(floor),
    aim: aim ? times(aim) : "",
    verdict: verdict(ratio >= floor, ratio >= (aim ?? Number.POSITIVE_INFINITY)),
  };
}

/** The cells for a cost, where less is better. */
export function atMost(cost: number, show: (value: number) => string, floor: number, aim?: number): Row["cells"] {
  return {
    measured: show(cost),
    floor: show(floor),
    ...(aim ? { aim: show(aim) } : {}),
    verdict: verdict(cost <= floor, cost <= (aim ?? 0)),
  };
}

/** Markdown: a heading and a table for each `table`, in the order in which they first come. */
export function toTables(rows: Row[]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |\n`;
  const tables = [...new Set(rows.map(({ table }) => table))].map((name) => {
    const own = rows.filter(({ table }) => table === name);
    const fullestFirst = own.map(({ cells }) => Object.keys(cells)).sort((a, b) => b.length - a.length);
    const headings = [...new Set(fullestFirst.flat())];
    const body = own.map(({ measure, cells }) => line([measure, ...headings.map((heading) => cells[heading] ?? "")]));
    return `### ${name}\n\n${line(["", ...headings])}${line(["---", ...headings.map(() => "---")])}${body.join("")}`;
  });
  return tables.join("\n");
}
