import { type ReactElement, useState } from "react";
import type { Regrowth } from "../../study/edit/regrow.ts";
import { configure, whyUnsuited } from "../../study/problem/configuration.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { useWorkspace } from "../shell.ts";

const DEPTHS = [1, 2, 3, 4, 5, 6].map((value) => ({ value, label: `${value} deep` }));

interface RegrowProps {
  depth: number;
  /** How many the tree has outside the branch. */
  otherLeaves: number;
  onRegrow: (regrowth: Regrowth) => void;
}

/** Hands a branch to a learner, which has the page's options and limits. At first it is to reach as deep as the page's trees. */
export function Regrow({ depth, otherLeaves, onRegrow }: RegrowProps): ReactElement {
  const settings = useWorkspace((state) => state.settings);
  const study = useWorkspace((state) => state.study);
  const learners = useWorkspace((state) => state.learners).filter(
    (learner) => !study || !whyUnsuited(learner, study),
  );
  const [id, setId] = useState<string>();
  const [chosenDepth, setDepth] = useState<number>();
  const learner = learners.find((learner) => learner.id === id) ?? learners[0];
  const left = typeof settings.depth === "number" ? settings.depth - depth : 2;
  const maxDepth = chosenDepth ?? Math.min(Math.max(left, 1), DEPTHS.length);
  const maxLeaves = settings.maxLeaves && settings.maxLeaves - otherLeaves;
  if (maxLeaves !== undefined && maxLeaves < 2)
    return (
      <p className="copse-detail-note">
        The limit of {settings.maxLeaves} leaves has no room to regrow this branch.
      </p>
    );
  const { options } = configure(learner, { ...settings, depth: maxDepth, maxLeaves });
  return (
    <div className="inline editor-row editor-regrow">
      <Select
        label="Learner to regrow with"
        hideLabel
        value={learner.id}
        options={learners.map(({ id, label }) => ({ value: id, label }))}
        onChange={setId}
      />
      <Select label="Depth to regrow to" hideLabel value={maxDepth} options={DEPTHS} onChange={setDepth} />
      <Button onClick={() => onRegrow({ ...options, learner: learner.id })}>Regrow from here</Button>
    </div>
  );
}
