import { whyOutdated } from "../../learners/metatree/model.ts";
import { type BrowserModel, ModelClient, type ModelOptions } from "../../runtime/model/client.ts";
import type { Workers } from "../../runtime/workers/client.ts";
import type { WorkspaceState } from "../../workspace/state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { UserFile } from "./project.ts";

/** Gives a function that hands MetaTree over to the user's model, or without one to the shipped model. */
export function modelSwitch(workers: Workers, workspace: Workspace, options: ModelOptions) {
  const switchTo = (client: ModelClient, model: WorkspaceState["model"]): void => {
    const old = workers.model;
    workers.model = client;
    workspace.fits.update({ model });
    old.close();
  };

  /** A stored model may be an earlier release's. The shipped one then runs in its place, and the work keeps the file. */
  class StoredModelClient extends ModelClient {
    override async open(): Promise<BrowserModel> {
      const model = await super.open();
      const reason = whyOutdated(model);
      if (!reason) return model;
      if (workers.model === this) {
        switchTo(new ModelClient(options), { name: `Copse’s own, in place of ${model.name}`, stamp: 0 });
        options.onNotice?.(`MetaTree is using the shipped model. ${reason}`);
      }
      return workers.model.open();
    }
  }

  /** `loaded` has the model running already. */
  return (model?: UserFile, loaded?: ModelClient): void => {
    const source = model?.blob && { name: model.name, bytes: model.blob };
    switchTo(
      loaded ?? new StoredModelClient({ ...options, source }),
      model ? { name: model.name, stamp: Number.parseInt(model.fingerprint, 16) } : null,
    );
  };
}
