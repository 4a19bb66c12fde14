// The numbers and letters that people and spreadsheets put beside a grid.

/** Whether the cells count up or down by ones, from or to 0 or 1. */
export function areLabels(cells: readonly string[]): boolean {
  const isRun = (run: readonly string[]): boolean =>
    [0, 1].some((first) => run.every((cell, index) => cell === String(first + index)));
  return cells.length > 1 && (isRun(cells) || isRun(cells.toReversed()));
}

/** Numbers as `areLabels` has them, or letters from a. Two could be a picture's own, so it takes three. */
function areMargin(cells: readonly string[]): boolean {
  const numbered = cells.map((cell) => (/^[a-z]$/i.test(cell) ? String(cell.toLowerCase().charCodeAt(0) - 96) : cell));
  return cells.length > 2 && areLabels(numbered);
}

const MARGINS = [/^\s*["']?(\d+|[a-z])["']?(?:\s*[,;|:\t]| )/i, /(?:[,;|\t] *| )(\d+|[a-z])\s*$/i, /^\s*(\d+|[a-z])/i];

/** A grid's lines without a row of labels above or below, or a column of them on either side. */
export function withoutMargins(lines: readonly string[]): string[] {
  const isHeading = (line = ""): boolean => {
    const cells = line.split(/[\s,;|"']+/).filter(Boolean);
    return (
      areMargin(cells) ||
      (cells.length === 1 && /^[a-z]+$/i.test(cells[0]) && areMargin([...cells[0]])) ||
      (cells.length === 1 && /^(?:0?1234567890)*0?1?2?3?4?5?6?7?8?9?$/.test(cells[0]) && /123|012/.test(cells[0]))
    );
  };
  let rows = lines.slice(Number(isHeading(lines[0])), isHeading(lines.at(-1)) ? -1 : undefined);
  // A heading with an empty corner says that there is a column of labels, however few the rows.
  const hasCorner = rows.length < lines.length && /^["']{0,2}[,;]/.test(lines[0]);
  for (const margin of MARGINS) {
    const labels = rows.map((row) => margin.exec(row)?.[1] ?? "");
    const isMargin =
      areMargin(labels) || (hasCorner && margin === MARGINS[0] && (areLabels(labels) || String(labels) === "0"));
    if (isMargin) rows = rows.map((row) => row.replace(margin, ""));
  }
  return rows;
}
