import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** UTF-8, or UTF-16 with its byte-order mark. */
export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes);
