/** A formula as it is being typed. Its name may still be blank, or another's. */
export interface FormulaDraft {
  id: number;
  name: string;
  text: string;
}

export function draftsOf(derive: Record<string, string> = {}): FormulaDraft[] {
  return Object.entries(derive).map(([name, text], id) => ({ id, name, text }));
}

/** One that has no name goes by its formula. */
export function nameOf({ name, text }: FormulaDraft): string {
  return name.trim() || text.trim();
}

export function isRepeat(draft: FormulaDraft, drafts: FormulaDraft[]): boolean {
  return nameOf(draft) !== "" && drafts.find((each) => nameOf(each) === nameOf(draft)) !== draft;
}

/** The `derive` setting. A line that is wholly blank is no part of it. */
export function deriveOf(drafts: FormulaDraft[]): Record<string, string> | undefined {
  const filled = drafts.filter((draft) => nameOf(draft) !== "" && !isRepeat(draft, drafts));
  return filled.length > 0
    ? Object.fromEntries(filled.map((draft) => [nameOf(draft), draft.text.trim()]))
    : undefined;
}
