import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  title: string;
  /** The line above the title. */
  facts: ComponentChildren;
  close(): void;
  children: ComponentChildren;
}

export const SidePanel = ({ label, title, facts, close, children }: Props) => (
  <aside class="panel" aria-label={label}>
    <div class="panel-head">
      <p>{facts}</p>
      <button type="button" class="button square" aria-label="Close" onClick={close}>
        ×
      </button>
      <h2>{title}</h2>
    </div>
    {children}
  </aside>
);
