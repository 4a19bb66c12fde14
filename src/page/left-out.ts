// The page plays on one board at a time, so its build takes this in place of the readers of graphs and of the counts of strips.

export const GRAPH_FORMATS: string[] = [];

const nothing = (): undefined => undefined;

export {
  nothing as countRangeOn,
  nothing as graphFormatOf,
  nothing as graphFromData,
  nothing as likelyFormatInWords,
  nothing as RANGE_OPTIONS,
  nothing as RECURRENCE_OPTIONS,
  nothing as readGraph,
  nothing as recurrenceOn,
  nothing as requireFormat,
};
