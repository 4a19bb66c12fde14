export const part = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export function make(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A screen reader repeats a live region whenever it is written to, so the same text is not written again. */
export function say(id: string, text: string): void {
  if (part(id).textContent !== text) part(id).textContent = text;
}

export function onPress(id: string, action: () => void): void {
  part(id).addEventListener("click", () => part(id).ariaDisabled !== "true" && action());
}

/** Unlike `disabled`, this keeps the keyboard's focus on a button that has just been used up. */
export function enable(id: string, isEnabled: boolean): void {
  part(id).ariaDisabled = String(!isEnabled);
}

export const isOn = (id: string): boolean => part<HTMLInputElement>(id).checked;
