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

/** `inTurn` may put a press off. Whether the button is used up is asked when its turn comes. */
export function onPress(id: string, action: () => void, inTurn = (press: () => void): void => press()): void {
  part(id).addEventListener("click", () => inTurn(() => part(id).ariaDisabled !== "true" && action()));
}

export const focus = (element: HTMLElement): void => element.focus({ preventScroll: true });

let touched: Element | undefined;
addEventListener("pointerdown", ({ target }) => {
  touched = (target as Element).closest(".panel :is(label, button)") ?? undefined;
});

/** Scrolls so that the control which was last touched stays where it is, whatever `draw` changes above it. */
export function steadily(draw: () => void): void {
  const topOf = (): number | undefined => touched?.getClientRects()[0]?.top;
  const before = topOf();
  draw();
  const shift = (topOf() ?? 0) - (before ?? 0);
  if (before !== undefined && topOf() !== undefined && before > 0 && before < innerHeight && shift) scrollBy(0, shift);
}

/** Unlike `disabled`, this keeps the keyboard's focus on a button that has just been used up. */
export function enable(id: string, isEnabled: boolean): void {
  part(id).ariaDisabled = String(!isEnabled);
}

export const isOn = (id: string): boolean => part<HTMLInputElement>(id).checked;
