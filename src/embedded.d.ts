// Modules that the build generates, so that the library needs no file system to find its own parts.

declare module "#embedded/kernels" {
  /** Each kernel's WebAssembly, in base64. */
  export const KERNELS: Record<string, string>;
}

declare module "#embedded/version" {
  export const VERSION: string;
}

declare module "#embedded/published" {
  /** The text of src/compare/published.tsv. */
  export const PUBLISHED: string;
}
