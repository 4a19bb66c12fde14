import type { StoreAddress, StoreView } from "../../host/tables.js";
import type { FolderAddress } from "./parcel-file.js";
import { folderView } from "./parcel-file.js";
import type { TemporaryAddress } from "./temporary-store.js";
import { temporaryView } from "./temporary-store.js";

export const diskView = (address: StoreAddress): StoreView =>
  address.kind === "folder" ? folderView(address as FolderAddress) : temporaryView(address as TemporaryAddress);
