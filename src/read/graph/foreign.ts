// Formats that are known by sight and not read, with a way to convert each.

import { badInput } from "../../base/errors.js";

const FOREIGN: [signature: RegExp, refusal: (match: RegExpExecArray) => string][] = [
  [
    /^[ \t]*\*vertices[ \t]+\d/im,
    () =>
      `the graph is in Pajek's format, which is not read: convert it with igraph, as in python3 -c 'import igraph; igraph.Graph.Read_Pajek("FILE").write_graphml("graph.graphml")'`,
  ],
  [
    /^\s*(?=<)[^\0]{0,4000}?<gexf[\s>]/,
    () =>
      `the graph is in GEXF, which is not read: convert it with NetworkX, as in python3 -c 'import json, networkx as nx; json.dump(nx.node_link_data(nx.read_gexf("FILE")), open("graph.json", "w"), default=str)'`,
  ],
  [
    /(?:^|\.)[ \t]*(edge|arc|link|e|[a-z]\w*(?=\([^(),\n]+,[^(),\n]+\)))\([^(),\n]+,[^()\n]+\)[ \t]*\./m,
    ([, name]) =>
      `the graph is ASP facts, which are not read: make a list of edges, as in grep -oE '\\b${name}\\([^()]*\\)' FILE | sed 's/^${name}//' > graph.edges, and add \`arcs\` if they are one-way`,
  ],
];

export function refuseForeignFormats(text: string): void {
  for (const [signature, refusal] of FOREIGN) {
    const match = signature.exec(text);
    if (match) throw badInput(refusal(match));
  }
}
