// Sets of up to 64 squares, a bit each, and the graph on them.

const MOVES = memory.data(64 * 8, 8);

export function movesFrom(square: u32): u64 {
  return load<u64>(square * 8, MOVES);
}

export function setMoves(square: u32, moves: u64): void {
  store<u64>(square * 8, moves, MOVES);
}

export function only(square: u32): u64 {
  return u64(1) << square;
}

export function first(squares: u64): u32 {
  return u32(ctz(squares));
}

export function lowest(squares: u64): u64 {
  return squares & -squares;
}

export function withoutFirst(squares: u64): u64 {
  return squares & (squares - 1);
}

export function several(squares: u64): bool {
  return withoutFirst(squares) !== 0;
}

/** Whether every one of `squares` can be reached from the first without leaving them. */
export function isOnePiece(squares: u64): bool {
  let unreached = withoutFirst(squares);
  for (let edge = lowest(squares); edge && unreached; ) {
    const reached = movesFrom(first(edge)) & unreached;
    unreached ^= reached;
    edge = withoutFirst(edge) | reached;
  }
  return !unreached;
}
