// Boards of every topology and group, small enough to try every case on.

const whole = (rows, cols) => `${".".repeat(cols)}\n`.repeat(rows);

export const BOARDS = [
  ["mirrors and a half turn", whole(3, 4), "1,2", "plane"],
  ["the square's eight", whole(3, 3), "king", "plane"],
  ["the square's eight, with two colours", "#..#\n....\n....\n#..#\n", "0,1", "plane"],
  ["one mirror", "#..#\n....\n....\n", "king", "plane"],
  ["one diagonal", "#..\n...\n...\n", "king", "plane"],
  ["a half turn", "#...\n....\n...#\n", "king", "plane"],
  ["quarter turns", "#.##\n#...\n...#\n##.#\n", "king", "plane"],
  ["no symmetry", ".#..\n....\n....\n", "king", "plane"],
  ["an even cylinder", whole(3, 4), "1,2", "cylinder"],
  ["an odd cylinder", whole(3, 5), "1,2", "cylinder"],
  ["a tall cylinder", whole(5, 3), "0,1", "cylinder"],
  ["a cylinder with holes", "#.#.\n....\n....\n", "1,2", "cylinder"],
  ["a square torus", whole(3, 3), "1,2", "torus"],
  ["an oblong torus", whole(3, 4), "1,2", "torus"],
  ["a thin torus", whole(6, 2), "1,2", "torus"],
  ["a torus with a hole", "#..\n...\n...\n...\n", "1,3", "torus"],
].map(([name, board, piece, topology]) => [name, { board, piece, topology }]);
