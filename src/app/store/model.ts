import { whyOutdated } from "../../learners/metatree/model.ts";
import { type BrowserModel, ModelClient } from "../../runtime/model/client.ts";
import { notify } from "./notices.ts";
import { usePage } from "./page.ts";
import type { HeldFile } from "./work.ts";
import { modelOptions, workers, workspace } from "./workspace.ts";

/** Hands MetaTree over to the user's model, or without one to the shipped model. `loaded` has it running already. */
export function adoptModel(model?: HeldFile, loaded?: ModelClient): void {
  if (!loaded && model?.fingerprint === usePage.getState().model?.fingerprint) return;
  const source = model && { name: model.name, bytes: model.blob };
  usePage.setState({ model });
  switchTo(
    loaded ?? new StoredModelClient({ ...modelOptions, source }),
    model ? { name: model.name, stamp: Number.parseInt(model.fingerprint, 16) } : null,
  );
}

function switchTo(client: ModelClient, shown: typeof workspace.state.model): void {
  const old = workers.model;
  workers.model = client;
  workspace.fits.update({ model: shown });
  old.close();
}

/** A stored model may be an earlier release's. The shipped one then runs in its place, and the work keeps the file. */
class StoredModelClient extends ModelClient {
  override async open(): Promise<BrowserModel> {
    const model = await super.open();
    const reason = whyOutdated(model);
    if (!reason) return model;
    if (workers.model === this) {
      switchTo(new ModelClient(modelOptions), { name: `Copse’s own, in place of ${model.name}`, stamp: 0 });
      notify({ tone: "warning", about: "model", text: `MetaTree is using the shipped model. ${reason}` });
    }
    return workers.model.open();
  }
}
