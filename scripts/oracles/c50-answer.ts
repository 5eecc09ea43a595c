/** The class weights at a node of R's tree. A split adds its column, its cut if it has one, and its children. */
export type C50Node = [counts: number[], column?: number, cut?: number | null, ...children: C50Node[]];

/** Reads C5.0's tree file, which has a line for each node in preorder. Branches that no row takes are left out. */
export function parseC50(text: string): C50Node {
  const lines = text.split("\n").filter((line) => line.startsWith("type="));
  let next = 0;
  function read(): C50Node | undefined {
    const line = lines[next++];
    const field = (name: string): string | undefined => new RegExp(` ${name}="([^"]*)"`).exec(line)?.[1];
    const [counts, column, cut] = [field("freq")?.split(",").map(Number), field("att"), field("cut")];
    const children = Array.from({ length: Number(field("forks") ?? 0) }, read).filter(
      (child) => child !== undefined,
    );
    if (!column) return counts && [counts];
    return counts && [counts, Number(column.slice(1)), cut ? Number(cut) : null, ...children];
  }
  const root = read();
  if (!root) throw new Error(`C5.0 gave no tree: ${text}`);
  return root;
}
