interface Props {
  label: string;
  value: string;
  /** Each value with its wording. */
  options: [string, string][];
  onChoose: (value: string) => void;
  /** For a control in a row, whose label is only for those who listen. */
  bare?: boolean;
}

export function Select({ label, value, options, onChoose, bare }: Props) {
  return (
    <label class="labelled">
      <span class={bare ? "unseen" : undefined}>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {options.map(([option, wording]) => (
          <option key={option} value={option}>
            {wording}
          </option>
        ))}
      </select>
    </label>
  );
}
