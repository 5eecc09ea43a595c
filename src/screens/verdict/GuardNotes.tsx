import type { ReactElement } from "react";
import type { Guard } from "../../table/infer/guards/guards.ts";
import { TextButton } from "../../ui/Button.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { useShell, useWorkspace } from "../shell.ts";

const UNDO: Record<Guard["kind"], string> = {
  group: "Use it as a feature",
  counter: "Use it anyway",
  leak: "It is known beforehand: use it",
  counts: "Use it as an ordinary column",
  copies: "Split them like other rows",
};

/** What was done to keep the scores honest, each with a button that undoes it. */
export function GuardNotes(): ReactElement | null {
  const { changeSettings } = useShell();
  const guards = useWorkspace((state) => state.study?.guards);
  const { include = [], exclude, copies } = useWorkspace((state) => state.settings);
  if (!guards || (guards.length === 0 && copies !== "apart")) return null;
  const undo = ({ column }: Guard): void =>
    changeSettings(
      column === undefined
        ? { copies: "apart" }
        : { include: [...include, column], exclude: exclude?.filter((name) => name !== column) },
    );
  return (
    <section className="note" aria-label="Guards against flattering scores">
      {guards.map((guard) => (
        <p key={guard.text}>
          <InOrder>{guard.text}</InOrder>{" "}
          <TextButton onClick={() => undo(guard)}>{UNDO[guard.kind]}</TextButton>
        </p>
      ))}
      {copies === "apart" && (
        <p>
          Copied rows are split like any others, which flatters the scores.{" "}
          <TextButton onClick={() => changeSettings({ copies: undefined })}>Keep them together</TextButton>
        </p>
      )}
    </section>
  );
}
