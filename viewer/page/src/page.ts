// The page's elements. Text from a run only ever goes into them as text.

export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element ${id}`);
  return found as Kind;
}

export const input = (id: string) => element<HTMLInputElement>(id);

export function textElement(tag: string, text: string, className = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export function setLines(id: string, lines: string[]): void {
  element(id).replaceChildren(...lines.map((line) => textElement("li", line)));
}

const notices = new Map<string, string>();

/** Replaces the notice on that topic. Empty text removes it. */
export function setNotice(topic: string, text: string): void {
  notices.set(topic, text);
  element("notice").textContent = [...notices.values()].filter(Boolean).join("\n");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows the error of a promise that nothing awaits. */
export function reportFailure(work: Promise<unknown>): void {
  work.catch((error: unknown) => setNotice("failure", messageOf(error)));
}

/** Runs the action unless the key is being typed into a field, or has its own use there. */
export function onKey(key: string, action: (event: KeyboardEvent) => void): void {
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("select, input:not([type=range], [type=checkbox])")) return;
    if (key === " " && target.matches("button, [type=checkbox]")) return;
    event.preventDefault();
    action(event);
  });
}
