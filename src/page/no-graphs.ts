// The page plays on boards alone, so its build takes this in place of the readers of graphs, which are a fifth of its size.

export const GRAPH_FORMATS: string[] = [];

const nothing = (): undefined => undefined;

export {
  nothing as graphFormatOf,
  nothing as graphFromData,
  nothing as likelyFormatInWords,
  nothing as readGraph,
  nothing as requireFormat,
};
