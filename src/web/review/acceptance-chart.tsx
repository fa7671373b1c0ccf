import { number, percent } from "../ui/format.ts";

const [WIDTH, HEIGHT] = [340, 126];
const PLOT = { left: 38, right: WIDTH - 8, top: 8, bottom: HEIGHT - 22 };

export function AcceptanceChart({ shares }: { shares: number[] }) {
  const x = (at: number) =>
    PLOT.right - ((PLOT.right - PLOT.left) * (shares.length - 1 - at)) / Math.max(1, shares.length - 1);
  const y = (share: number) => PLOT.bottom - (PLOT.bottom - PLOT.top) * share;
  const line = shares.map((share, at) => `${x(at)},${y(share)}`).join(" ");
  const last = shares.length - 1;
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img">
      <title>{`The share accepted unchanged, now ${percent(shares[last])}`}</title>
      {[0, 0.5, 1].map((share) => (
        <g key={share}>
          <line x1={PLOT.left} x2={PLOT.right} y1={y(share)} y2={y(share)} />
          <text x={PLOT.left - 6} y={y(share) + 4} text-anchor="end">
            {percent(share)}
          </text>
        </g>
      ))}
      <polygon points={`${x(0)},${y(0)} ${line} ${x(last)},${y(0)}`} />
      <polyline points={line} />
      <circle cx={x(last)} cy={y(shares[last])} r={3.5} />
      {last > 0 && (
        <text x={PLOT.left} y={HEIGHT - 4}>
          {number(shares.length)} texts ago
        </text>
      )}
      <text x={PLOT.right} y={HEIGHT - 4} text-anchor="end">
        now
      </text>
    </svg>
  );
}
