// SameGame boards for training, up to 15x15. A colour's number is its code in the solver minus one, so 0 is
// the reserved colour and 1 is the next commonest.
//
// A column is packed into one integer, with four bits for each tile. They hold the colour plus one, or 0 for
// an empty cell:
//
//     ... | row 2 | row 1 | row 0 |   <- bit 0
#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

constexpr int SIDE = 15, COLORS = 9, MAX_TILES = SIDE * SIDE;
using Mask = uint32_t;   // a set of cells in a column; bit 0 is the lowest cell
using Cells = uint64_t;  // a packed column
using Board = std::array<Cells, SIDE>;
using Counts = std::array<uint8_t, COLORS>;

inline int popcount(Mask mask) { return __builtin_popcount(mask); }
inline int lowest(Mask mask) { return __builtin_ctz(mask); }
inline int highest(Mask mask) { return 31 - __builtin_clz(mask); }

// SplitMix64. The standard library is not used, because its distributions differ between implementations.
struct Random {
  uint64_t state;
  uint64_t next() {
    uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }
  int below(int limit) { return (next() >> 32) * limit >> 32; }
  // Returns a number from -1 to 1.
  float around_zero() { return (next() >> 40) / 8388608.f - 1; }
};

// A packed column, with a bit mask for each colour.
struct Column {
  Cells cells;
  int height = 0;
  uint16_t masks[COLORS] = {};
  Mask same_as_above = 0;  // the tiles that match the tile above
  Mask stacked;  // the tiles that match the tile above or below, except reserved tiles

  explicit Column(Cells all = 0) : cells(all) {
    for (; all; all >>= 4) masks[(all & 15) - 1] |= 1 << height++;
    for (Mask mask : masks) same_as_above |= mask & mask >> 1;
    stacked = (same_as_above | same_as_above << 1) & ~masks[0];
  }
  int color(int row) const { return (cells >> 4 * row & 15) - 1; }
  // Returns the rows where both columns have the same colour.
  Mask matching_rows(const Column& other) const {
    Mask found = 0;
    for (int color = 0; color < COLORS; color++) found |= masks[color] & other.masks[color];
    return found;
  }
  // Returns the tiles that are in a group, except reserved tiles.
  Mask removable(const Column& left, const Column& right) const {
    return (stacked | matching_rows(left) | matching_rows(right)) & ~masks[0];
  }
  // Returns the column after some tiles are removed and the rest have fallen.
  Cells without(Mask gone) const {
    Cells rest = cells;
    for (; gone; gone ^= 1 << highest(gone)) {
      Cells below = (Cells{1} << 4 * highest(gone)) - 1;
      rest = (rest & below) | (rest >> 4 & ~below);
    }
    return rest;
  }
};

struct Shape {
  int width, height, colors;
};

// Returns a random board. Some boards have extra tiles of one colour. Some reserve the second commonest
// colour, as the solver may. If `reserves` is false, colours 0 and 1 are not used.
inline Board random_board(Random& random, Shape shape, bool reserves) {
  int extra_percent = random.below(4) ? 0 : random.below(10);
  std::vector<int> tiles(shape.width * shape.height), counts(shape.colors), order(shape.colors);
  for (int& tile : tiles) counts[tile = random.below(100) < extra_percent ? 0 : random.below(shape.colors)]++;
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return counts[a] > counts[b]; });
  if (!random.below(5)) std::swap(order[0], order[1]);
  Board board = {};
  for (size_t at = 0; at < tiles.size(); at++) {
    Cells rank = std::find(order.begin(), order.end(), tiles[at]) - order.begin();
    board[at / shape.height] |= (rank + (reserves ? 1 : 3)) << 4 * (at % shape.height);
  }
  return board;
}
