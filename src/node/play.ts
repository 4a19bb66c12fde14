// The page to play on, as text or served on loopback. It is built as one file, and only its first position is put in here.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { badInput, fault, messageOf, overLimit, systemCode } from "../base/errors.js";
import type { OptionsOf } from "../base/options.js";
import { checkedOptions, choice, whole } from "../base/options.js";
import { BOARD_OPTIONS } from "../board/board.js";
import { KINDS } from "../graph/demands.js";
import { SQUARE, SQUARES } from "../problem/constraints/squares.js";
import { problemOn } from "../problem/problem.js";
import { GRAPH_OPTIONS, parseGraph } from "../read/input.js";
import { addressOf, FIRST_BOARD, MOST_PLAYED_LAYERS, MOST_PLAYED_SIDE } from "../render/address.js";
import { withBoardText } from "./files/files.js";
import { locate } from "./host/packages.js";

const PAGE_OPTIONS = {
  ...BOARD_OPTIONS,
  file: GRAPH_OPTIONS.file,
  onNote: GRAPH_OPTIONS.onNote,
  from: SQUARE,
  prefix: SQUARES,
  /** Default: "open". */
  kind: choice(KINDS),
};

export type PageOptions = OptionsOf<typeof PAGE_OPTIONS>;

const PLAY_OPTIONS = {
  ...PAGE_OPTIONS,
  /** Default: any that is free. */
  port: whole(0, 65_535),
};

export type PlayOptions = OptionsOf<typeof PLAY_OPTIONS>;

export interface PageServer {
  url: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";

export function pageFor(options: PageOptions): string {
  const given = withBoardText(checkedOptions("playPage", PAGE_OPTIONS, options));
  const graph = parseGraph({ ...given, board: given.board ?? FIRST_BOARD });
  const { board, fields } = graph;
  if (!board) throw badInput("play needs a board, not a graph");
  if (board.isBox && board.layers === 1) throw badInput(`a box of one layer is flat: play ${board.rows}x${board.cols}`);
  if (Math.max(board.rows, board.cols) > MOST_PLAYED_SIDE || board.layers > MOST_PLAYED_LAYERS)
    throw overLimit(
      `play takes boards of up to ${MOST_PLAYED_SIDE} squares a side and ${MOST_PLAYED_LAYERS} layers, not ${board.size}`,
    );
  const { kind, prefix } = problemOn(graph, options).demands;
  const address = addressOf({ ...board, holes: fields.holes, kind, moves: prefix.map(graph.nameOf) });
  const path = locate("tourcount/page.html");
  if (!path) throw fault("the page is a file of the tourcount package, which is not installed beside this program");
  return readFileSync(path, "utf8").replace('data-start=""', `data-start="${address.replaceAll("&", "&amp;")}"`);
}

export async function servePage(options: PlayOptions): Promise<PageServer> {
  const { port = 0, ...position } = checkedOptions("play", PLAY_OPTIONS, options);
  const page = pageFor(position);
  const server = createServer(({ method, url }, response) => {
    if (url?.split("?")[0] === "/" && (method === "GET" || method === "HEAD"))
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" }).end(page);
    else response.writeHead(404, { "content-type": "text/plain" }).end("Not found\n");
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error) => {
    const why = systemCode(error) === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw badInput(`cannot listen on port ${port}: ${why}; choose another \`port\``);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
