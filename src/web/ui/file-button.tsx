interface Props {
  disabled?: boolean;
  onFile(file: File): void;
  children: string;
}

export function FileButton({ disabled, onFile, children }: Props) {
  return (
    <label class="button">
      {children}
      <input
        type="file"
        class="unseen"
        disabled={disabled}
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          // So that the same file can be chosen again once it is repaired.
          input.value = "";
          if (file) onFile(file);
        }}
      />
    </label>
  );
}
