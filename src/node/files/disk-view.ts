import { bufferView } from "../../host/buffer-store.js";
import { type SpillingAddress, spillingView } from "../../host/spilling-store.js";
import type { StoreAddress, StoreView } from "../../host/tables.js";
import type { FolderAddress } from "./parcel-file.js";
import { folderView } from "./parcel-file.js";
import type { TemporaryAddress } from "./temporary-store.js";
import { temporaryView } from "./temporary-store.js";

export function diskView(address: StoreAddress): StoreView {
  if (address.kind === "folder") return folderView(address as FolderAddress);
  if (address.kind === "temporary") return temporaryView(address as TemporaryAddress);
  const { buffer, disk } = address as SpillingAddress;
  return spillingView(bufferView(buffer), diskView(disk));
}
