// The JSON of NetworkX and D3: "nodes", and "edges" or "links", each with a source and a target.

import { badInput, messageOf, quote } from "../../base/errors.js";
import { withoutFences } from "../../base/text.js";
import { addNodesAndEdges } from "./nodes.js";
import type { Reader } from "./settings.js";
import type { GivenWeight } from "./weights.js";

export const NODE_LINK_HEADER = /^\s*\{\s*"(?:directed|multigraph|nodes|links|edges)"\s*:/;

type Fields = Record<string, unknown>;

const KEYS = ["directed", "multigraph", "graph", "nodes", "edges", "links"];

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function fieldsIn(text: string): Fields {
  let value: unknown;
  try {
    // Python writes these for floats that JSON has no word for.
    value = JSON.parse(
      withoutFences(text).replace(/"(?:[^"\\]|\\.)*"|(NaN|-?Infinity)/g, (all, odd) => (odd ? `"${odd}"` : all)),
    );
  } catch (error) {
    throw badInput(`the graph is not sound JSON (${messageOf(error).replace(/\s+/g, " ")}): is the file whole?`);
  }
  if (isFields(value)) return value;
  throw badInput('the JSON has no nodes and links: for a list of pairs, use `graph: "edges"`');
}

/** A tuple, such as a square of NetworkX's grids, is a list in JSON. */
function idOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return `(${value.map(idOf)})`;
  return ["string", "number"].includes(typeof value) ? String(value) : undefined;
}

function listIn(fields: Fields, key: string): unknown[] {
  if (Array.isArray(fields[key])) return fields[key];
  throw badInput(`the JSON's ${quote(key)} must be a list`);
}

function linksIn(fields: Fields): { ends: unknown[]; weight: GivenWeight }[] {
  const [key, other] = ["edges", "links"].filter((own) => own in fields);
  if (other) throw badInput('the JSON has both "edges" and "links": keep one');
  if (!key)
    throw badInput(
      "nodes" in fields || "elements" in fields || isFields(fields.graph)
        ? 'the JSON has no "edges" or "links" at its top: save the graph with NetworkX\'s node_link_data'
        : 'the JSON has no "edges" or "links": for a dictionary of lists of neighbours, use `graph: "adjacency"`',
    );
  return listIn(fields, key).map((link, index) => {
    const weightOf = (value: unknown): GivenWeight => ({
      text: value === undefined || value === null ? undefined : String(value),
      source: () => `the JSON's ${key}[${index}]`,
    });
    const isPair = Array.isArray(link) && (link.length === 2 || (link.length === 3 && typeof link[2] === "number"));
    if (isPair && link.every((end) => idOf(end) !== undefined))
      return { ends: link.slice(0, 2), weight: weightOf(link[2]) };
    // D3 puts the nodes themselves in place of their ids.
    const ends = isFields(link)
      ? [link.source, link.target].map((end) => (isFields(end) ? (end.id ?? end.name) : end))
      : [];
    if (isFields(link) && ends.every((end) => idOf(end) !== undefined)) return { ends, weight: weightOf(link.weight) };
    throw badInput(`the JSON's ${key}[${index}] needs a "source" and a "target"`);
  });
}

export const readNodeLink: Reader = (text, builder) => {
  const fields = fieldsIn(text);
  const links = linksIn(fields);
  const ends = links.flatMap((link) => link.ends);
  if (!["boolean", "undefined"].includes(typeof fields.directed))
    throw badInput(`the JSON's "directed" must be true or false, not ${quote(fields.directed)}`);
  for (const key of Object.keys(fields).filter((own) => !KEYS.includes(own))) {
    if (/vertices|arcs|direct/i.test(key))
      throw badInput(`the JSON has the key ${quote(key)}, which is not read: use "nodes", "edges" and "directed"`);
    builder.drop(`the key ${quote(key)}`);
  }
  const given =
    "nodes" in fields
      ? listIn(fields, "nodes").map((node) => (isFields(node) ? (node.id ?? node.name) : node))
      : [...new Set(ends.map(idOf))];
  const ids = given.map(idOf);
  // Older programs name a node by its place in the list.
  const known = new Set(ids);
  const arePlaces =
    !given.some((id) => typeof id === "number") &&
    ends.every((end) => Number.isInteger(end) && !known.has(String(end)));
  const lacking = ids.indexOf(undefined);
  if (lacking >= 0 && !arePlaces) throw badInput(`the JSON's nodes[${lacking}] has no "id"`);
  addNodesAndEdges(
    builder,
    ids.map((id, place) => (arePlaces ? { id: String(place), label: id } : { id: id as string })),
    links.map(({ ends: [source, target], weight }) => ({
      source: idOf(source) as string,
      target: idOf(target) as string,
      weight,
    })),
    fields.directed as boolean | undefined,
  );
};
