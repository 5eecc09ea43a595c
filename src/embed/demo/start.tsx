import { type Shell, ShellContext } from "../../screens/shell.ts";
import { NO_TABLE_SETTINGS } from "../../study/problem/settings.ts";
import { isSame } from "../../workspace/state.ts";
import type { Markup, Mount, StartContents } from "../base-element.ts";
import { rendererFor, showError } from "../render.tsx";
import { Demo } from "./Demo.tsx";
import { type DemoOptions, type DemoSettings, readOptions } from "./options.ts";
import { Session } from "./session.ts";

type DemoMount = Mount & Pick<Shell, "CardButtons">;

export function start(mount: DemoMount): ReturnType<StartContents> {
  const controller = new DemoController(mount);
  return (markup) => controller.update(markup);
}

/** Joins what the author set with what the reader has chosen since, and refits when that changes. */
class DemoController {
  readonly #mount: DemoMount;
  readonly #render: ReturnType<typeof rendererFor>;
  readonly #base = document.baseURI;
  #running: { options: DemoOptions; session: Session } | undefined;
  #chosen: Partial<DemoSettings> = {};
  #fittedFor: unknown;

  constructor(mount: DemoMount) {
    this.#mount = mount;
    this.#render = rendererFor(mount);
    mount.signal.addEventListener("abort", () => this.#running?.session.close());
  }

  update(markup: Markup): void {
    const before = this.#running;
    let options: DemoOptions;
    try {
      options = readOptions(markup, this.#base);
    } catch (error) {
      before?.session.close();
      this.#running = undefined;
      showError(this.#mount, this.#render, error as Error);
      return;
    }

    if (before && isSame(before.options.data, options.data) && before.options.backend === options.backend) {
      // An attribute that has just changed overrules the reader.
      for (const name of Object.keys(this.#chosen) as (keyof DemoSettings)[]) {
        if (!isSame(before.options.settings[name], options.settings[name])) delete this.#chosen[name];
      }
      this.#running = { options, session: before.session };
    } else {
      this.#running = { options, session: this.#newSession(options) };
      before?.session.close(); // Only now, so that the workers carry on.
    }
    this.#choose({});
  }

  #newSession({ data, backend }: DemoOptions): Session {
    this.#chosen = {};
    this.#fittedFor = undefined;
    // A screen's effect may change the workspace in the middle of a render, and Preact cannot start another there.
    return new Session(data, backend, this.#mount.emit, () => queueMicrotask(() => this.#draw()));
  }

  #choose(change: Partial<DemoSettings>): void {
    if (!this.#running) return;
    this.#chosen = { ...this.#chosen, ...change };
    const { options, session } = this.#running;
    const { ownTrees, picks } = options;
    const settings = { ...options.settings, ...this.#chosen };
    const request = [{ ...settings, view: undefined, mergeLeaves: undefined }, ownTrees, picks];
    if (isSame(request, this.#fittedFor)) session.mergeLeaves(settings.mergeLeaves);
    else void session.apply({ settings, ownTrees, picks });
    this.#fittedFor = request;
    this.#draw();
  }

  async #switchTo(file: File): Promise<void> {
    if (!(await this.#running?.session.switchTo(file))) return;
    this.#fittedFor = undefined;
    this.#choose(NO_TABLE_SETTINGS);
  }

  #draw(): void {
    if (!this.#running) return;
    const { options, session } = this.#running;
    const settings = { ...options.settings, ...this.#chosen };
    const { CardButtons } = this.#mount;
    const shell = { workspace: session.workspace, changeSettings: this.#choose.bind(this), CardButtons };
    this.#render(
      <ShellContext value={shell}>
        <Demo
          state={session.state}
          settings={settings}
          controls={options.controls}
          hasData={options.data !== undefined}
          onChoose={shell.changeSettings}
          onFile={(file) => this.#switchTo(file)}
        />
      </ShellContext>,
    );
  }
}
