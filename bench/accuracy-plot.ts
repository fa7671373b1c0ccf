export interface Point {
  examples: number;
  score: number;
}

export interface Panel {
  title: string;
  ours: Point[];
  peer: Point[];
}

const COLUMNS = 4;
const CELL = { width: 215, height: 175 };
const PLOT = { left: 42, top: 26, width: 160, height: 115 };
const LEGEND_HEIGHT = 30;
const [FEWEST, MOST] = [5, 5000];
const [OURS, PEER] = ["#0b63c4", "#b8500a"];

const x = (examples: number) => +((PLOT.width * Math.log(examples / FEWEST)) / Math.log(MOST / FEWEST)).toFixed(1);
const y = (score: number) => +(PLOT.height * (1 - score)).toFixed(1);

function line(points: Point[], colour: string, dashes = "none"): string {
  const path = points.map(({ examples, score }) => `${x(examples)},${y(score)}`).join(" ");
  return `<polyline points="${path}" fill="none" stroke="${colour}" stroke-width="2" stroke-dasharray="${dashes}"/>`;
}

function drawPanel({ title, ours, peer }: Panel, index: number): string {
  const left = (index % COLUMNS) * CELL.width + PLOT.left;
  const top = LEGEND_HEIGHT + Math.floor(index / COLUMNS) * CELL.height + PLOT.top;
  return [
    `<g transform="translate(${left} ${top})"><text y="-10" font-weight="bold">${title}</text>`,
    ...[0, 0.5, 1].map(
      (score) =>
        `<path d="M0 ${y(score)}h${PLOT.width}" stroke="#ddd"/><text x="-5" y="${y(score) + 4}" text-anchor="end">${100 * score}%</text>`,
    ),
    ...[10, 100, 1000].map(
      (examples) =>
        `<path d="M${x(examples)} 0v${PLOT.height}" stroke="#ddd"/><text x="${x(examples)}" y="${PLOT.height + 15}" text-anchor="middle">${examples}</text>`,
    ),
    line(peer, PEER, "4 3"),
    ...peer.map(({ examples, score }) => `<circle cx="${x(examples)}" cy="${y(score)}" r="3" fill="${PEER}"/>`),
    line(ours, OURS),
    "</g>",
  ].join("");
}

/** A small chart for each corpus, of the score against the number of examples. */
export function plotCurves(panels: Panel[]): string {
  const width = COLUMNS * CELL.width;
  const height = LEGEND_HEIGHT + Math.ceil(panels.length / COLUMNS) * CELL.height;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="11" fill="#222">`,
    "<title>Learning curves of fragtag and a CRF</title>",
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<path d="M42 16h24" stroke="${OURS}" stroke-width="2"/><text x="72" y="20">fragtag</text>`,
    `<path d="M132 16h24" stroke="${PEER}" stroke-width="2" stroke-dasharray="4 3"/><text x="162" y="20">CRF</text>`,
    '<text x="257" y="20">Score on the dev file, by examples taught (log scale)</text>',
    ...panels.map(drawPanel),
    "</svg>\n",
  ].join("\n");
}
