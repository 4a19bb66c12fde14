// The import rules of docs/development.md.

/** Each may import only from itself and those before it. */
const LAYERS =
  "base graph host engine board read problem measure approximate run strip tour render api core node compare index".split(
    " ",
  );
const FRONTIER_LAYERS = ["model", "kernel", "plan", "run", "sample"];

/** The page and the command use the library as any program does, with these few parts of its inside. */
const PROGRAMS = {
  page: ["core", "base", "render", "run/count"],
  cli: ["index", "base", "render", "read/graph", "problem", "engine/engines"],
};

const within = (root, names) => `^${root}/(?:${names.join("|")})[/.]`;

const downwards = (root, layers) =>
  layers.slice(0, -1).map((layer, index) => ({
    name: `${layer} imports from a later layer`,
    from: { path: within(root, [layer]) },
    to: { path: within(root, layers.slice(index + 1)) },
  }));

const rules = [
  ...downwards("src", [...LAYERS, Object.keys(PROGRAMS).join("|")]),
  ...downwards("src/engine/frontier", FRONTIER_LAYERS),
  ...Object.entries(PROGRAMS).map(([program, parts]) => ({
    name: `${program} reaches inside the library`,
    from: { path: within("src", [program]) },
    to: { path: "^src/", pathNot: within("src", [program, ...parts]) },
  })),
  {
    name: "portable code imports Node",
    from: { pathNot: within("src", ["node", "compare", "cli"]) },
    to: { dependencyTypes: ["core"] },
  },
  { name: "a cycle", from: {}, to: { circular: true } },
];

module.exports = {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: { parser: "swc", doNotFollow: { path: "node_modules|^build" } },
};
