/** A file of the package, by its path from the root. This module is one folder down, in the source and when built. */
export const packageFile = (path: string): URL => new URL(`../${path}`, import.meta.url);
