// The little that pictures need of SVG. Each has its own paper, so it reads on a light page and on a dark one.

export const COLOURS = {
  paper: "#fcfbf8",
  ink: "#22262b",
  faint: "#666d76",
  rule: "#dcd9d2",
  accent: "#1f5fa8",
  warm: "#c2452d",
  lightSquare: "#f1e6d2",
  darkSquare: "#d3b994",
};

const escaped = (text: string | number): string =>
  typeof text === "number"
    ? String(Number(text.toFixed(2)))
    : text.replace(/[&<>"]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);

type Attributes = Record<string, string | number>;

export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const opening = [name, ...Object.entries(attributes).map(([key, value]) => `${key}="${escaped(value)}"`)].join(" ");
  return children.length > 0 ? `<${opening}>${children.join("")}</${name}>` : `<${opening}/>`;
}

export const label = (x: number, y: number, text: string, attributes: Attributes = {}): string =>
  element("text", { x, y, ...attributes }, escaped(text));

export const titleOf = (text: string): string => element("title", {}, escaped(text));

export const polyline = (points: readonly (readonly number[])[], attributes: Attributes): string =>
  element("polyline", {
    points: points.map((point) => point.map(escaped).join()).join(" "),
    fill: "none",
    "stroke-linejoin": "round",
    ...attributes,
  });

export function picture(title: string, width: number, height: number, parts: readonly string[]): string {
  const frame = { xmlns: "http://www.w3.org/2000/svg", viewBox: `0 0 ${width} ${height}`, width, height, role: "img" };
  const font = { "font-family": "system-ui, 'DejaVu Sans', sans-serif", "font-size": 12, fill: COLOURS.ink };
  const paper = element("rect", { width, height, rx: 8, fill: COLOURS.paper });
  return element("svg", { ...frame, ...font }, ["", titleOf(title), paper, ...parts, ""].join("\n"));
}

/** The width and height of what `picture` made. */
export const sizeOf = (svg: string): number[] => (/viewBox="0 0 (\S+) (\S+?)"/.exec(svg) ?? []).slice(1).map(Number);
