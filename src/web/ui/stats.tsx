/** A row of figures, by their names. */
export function Stats({ figures }: { figures: Record<string, string> }) {
  return (
    <dl class="stats">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
