import type { Attributes } from "../workspace/attributes.ts";
import styles from "./element.css?inline";
import { hostTheme, watchHostTheme } from "./host-theme.ts";

/** What the page has put on and in an element. */
export interface Markup {
  attributes: Attributes;
  /** The `data` attribute, or else the text of a `script` child. */
  inline: string | undefined;
}

/** What an element's contents may ask of it. */
export interface Mount {
  container: HTMLElement;
  /** Aborts when the element leaves the page. */
  signal: AbortSignal;
  emit: (type: string, detail: object) => void;
}

/** Draws into a mount, and gives the function to call at first and after each change. */
export type StartContents = (mount: Mount) => (markup: Markup) => void;

/** How much room to keep until there are trees to show. */
export interface Reservation {
  cards: number;
  depth: number;
  controls: boolean;
}

const Base = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);
const NEARLY_IN_VIEW = { rootMargin: "200px" };
let sheet: CSSStyleSheet | undefined;

/** The life that both elements share: themed and sized at once, started when seen, freed when removed. */
export abstract class CopseElement extends Base {
  readonly #frame = part("frame");
  readonly #skeleton = part("skeleton");
  #life: AbortController | undefined;
  #update: ((markup: Markup) => void) | undefined;
  #isUpdateDue = false;

  protected abstract load(): Promise<StartContents>;
  protected abstract reserve(): Reservation;

  constructor() {
    super();
    // A constructed sheet passes a Content-Security-Policy that would block a `style` element.
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(styles);
    }
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame);
    // A host's one-letter shortcuts cannot tell that the reader is typing in a shadow root.
    this.#frame.addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("input, select");
      if (event.defaultPrevented || (isTyping && !event.ctrlKey && !event.metaKey)) event.stopPropagation();
    });
  }

  connectedCallback(): void {
    this.#life = new AbortController();
    const { signal } = this.#life;
    this.#frame.replaceChildren(this.#skeleton);
    this.#refresh();
    watchHostTheme(() => this.#applyTheme(), signal);

    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      void this.#start(signal);
    }, NEARLY_IN_VIEW);
    observer.observe(this);
    // Inline data may still be arriving from the parser, or be replaced later.
    const children = new MutationObserver(() => this.#refreshSoon());
    children.observe(this, { childList: true, characterData: true, subtree: true });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      children.disconnect();
    });
  }

  disconnectedCallback(): void {
    this.#life?.abort();
    this.#update = undefined;
  }

  attributeChangedCallback(): void {
    this.#refreshSoon();
  }

  /** Changes that are made together cause one refit. */
  #refreshSoon(): void {
    if (this.#isUpdateDue) return;
    this.#isUpdateDue = true;
    queueMicrotask(() => {
      this.#isUpdateDue = false;
      if (this.isConnected) this.#refresh();
    });
  }

  async #start(signal: AbortSignal): Promise<void> {
    const container = part("content");
    const emit = (type: string, detail: object): void => {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    };
    const start = await this.load().catch(() => undefined);
    if (signal.aborted) return;
    this.#frame.append(container);
    if (start) {
      this.#update = start({ container, signal, emit });
      this.#refresh();
    } else {
      const message = `Copse could not load its scripts. Check that the "assets" folder lies beside copse-element.js, and reload.`;
      container.append(Object.assign(part("failed-part"), { role: "alert", textContent: message }));
      emit("copse-error", { message });
    }
  }

  #refresh(): void {
    this.#applyTheme();
    const { cards, depth, controls } = this.reserve();
    this.#frame.style.setProperty("--depth", String(depth));
    const grid = part("cards");
    grid.toggleAttribute("data-deep", depth > 2);
    grid.append(...Array.from({ length: cards }, () => part("blank-card")));
    this.#skeleton.replaceChildren(...(controls ? [part("controls")] : []), grid, part("caption"));

    const attributes = new Map([...this.attributes].map(({ name, value }) => [name, value]));
    const inline = attributes.get("data") ?? this.querySelector(":scope > script")?.textContent ?? undefined;
    this.#update?.({ attributes, inline });
  }

  #applyTheme(): void {
    const asked = this.getAttribute("theme");
    this.#frame.dataset.theme = asked === "light" || asked === "dark" ? asked : hostTheme(this);
  }
}

function part(className: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className });
}

/** There is no registry while a page is rendered on a server, and a page may load a script twice. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (typeof customElements !== "undefined" && !customElements.get(tag)) customElements.define(tag, element);
}
