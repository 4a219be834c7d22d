// The network of pygrid/search/samegame/network.py in floating point, and the writer of its weights file.
#pragma once
#include <cmath>
#include <string>

#include "board.hpp"

constexpr int UNITS = 32;

// A vector with one number for each unit, in SIMD registers. Sums have a fixed order, so that every machine
// gets the same bits.
struct Row {
  using Eight = float __attribute__((vector_size(32)));
  Eight parts[UNITS / 8];

  float& operator[](int unit) { return reinterpret_cast<float*>(parts)[unit]; }
  float operator[](int unit) const { return reinterpret_cast<const float*>(parts)[unit]; }
  Row& operator+=(const Row& other) {
    for (int i = 0; i < UNITS / 8; i++) parts[i] += other.parts[i];
    return *this;
  }
  Row operator+(const Row& other) const { return Row(*this) += other; }
  Row operator-(const Row& other) const { return *this + other * -1; }
  Row operator*(float factor) const {
    Row row;
    for (int i = 0; i < UNITS / 8; i++) row.parts[i] = parts[i] * factor;
    return row;
  }
  // Returns this row with zeros wherever `test` is not positive.
  Row where_positive(const Row& test) const {
    Row row;
    for (int i = 0; i < UNITS / 8; i++) row.parts[i] = test.parts[i] > 0 ? parts[i] : 0;
    return row;
  }
  float dot(const Row& other) const {
    Eight sum = {};
    for (int i = 0; i < UNITS / 8; i++) sum += parts[i] * other.parts[i];
    return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
  }
};

// The patterns that patterns.py describes. Each function returns a row among the weights for one column.
constexpr int ROLES = 3, FAR = 32, PER_ROLE = 57, SHAPE = ROLES * PER_ROLE, DEPTH = SHAPE + 49;
constexpr int PAIRED = DEPTH + 56, PER_COLUMN = PAIRED + 64;

inline int role(int color) { return std::min(color, ROLES - 1); }
inline Mask under(int row) { return (1u << row) - 1; }
inline int near(const Column& column, int color, int row) {
  return role(color) * PER_ROLE + (Mask{column.masks[color]} << 2 >> row & 31);
}
inline int far(const Column& column, int color, int row) {
  Mask above = column.masks[color] >> (row + 3), below = column.masks[color] & under(row) >> 2;
  int up = lowest(above | 8) + 1, down = std::min(4, row - 2 - highest(below | 1));
  return role(color) * PER_ROLE + FAR + 5 * up * (above != 0) + down * (below != 0);
}
inline int shape(const Column& column, int row) {
  if (!column.height) return SHAPE + 48;
  return SHAPE + 6 * (column.masks[0] << 1 >> row & 7) + std::clamp(column.height - row, -2, 3) + 2;
}
inline int depth(const Column& column, int row) {
  int reserved = popcount(column.masks[0] & under(row));
  return DEPTH + 8 * std::min(reserved, 6) + std::min(std::min(row, column.height) - reserved, 7);
}
inline int paired(Mask removable, int row) {
  return PAIRED + 4 * (removable << 2 >> row & 15) + std::min(3, popcount(removable & under(row) >> 2));
}

constexpr std::array RESERVED_KNOTS = {0, 4, 16, 32, 48, 64, 80};
constexpr std::array OTHER_KNOTS = {0, 4, 8, 16, 32, 48, 64, 96, 128, 192};
constexpr int KNOTS_PER_ROW = OTHER_KNOTS.size(), KNOTS = RESERVED_KNOTS.size() * KNOTS_PER_ROW;
constexpr int MAX_COUNT = 47;

// The first row of each part of the weights. A bias is the first number of its row.
constexpr int OWN = 0, BESIDE = PER_COLUMN, COUNTS = 2 * PER_COLUMN;
constexpr int GATES = COUNTS + ROLES * (MAX_COUNT + 1), BIASES = GATES + KNOTS, ROWS = BIASES + KNOTS;
using Weights = std::array<Row, ROWS>;

// These scales keep all the weights at about the same size, so that one learning rate suits every part.
constexpr float COUNT_SCALE = 4, GATE_SCALE = 30, BIAS_SCALE = 1000;

inline int count_row(int color, int count) {
  return COUNTS + role(color) * (MAX_COUNT + 1) + std::min(count, MAX_COUNT);
}
inline float points(int tiles) { return tiles > 2 ? (tiles - 2) * (tiles - 2) : 0; }

// Bilinear interpolation: the four knots around a board's counts of reserved and other tiles, and their
// shares.
struct Blend {
  int knots[4];
  float shares[4];

  Blend() = default;
  Blend(int reserved, int others) {
    auto [row, y] = between(RESERVED_KNOTS, reserved);
    auto [column, x] = between(OTHER_KNOTS, others);
    for (int i = 0; i < 4; i++) {
      knots[i] = (row + i / 2) * KNOTS_PER_ROW + column + i % 2;
      shares[i] = (i / 2 ? y : 1 - y) * (i % 2 ? x : 1 - x);
    }
  }
  static const Blend& of(int reserved, int others) {
    static const auto all = [] {
      std::vector<Blend> blends;
      for (int i = 0; i < 256 * 256; i++) blends.emplace_back(i / 256, i % 256);
      return blends;
    }();
    return all[reserved * 256 + others];
  }

 private:
  template <size_t N>
  static std::pair<int, float> between(const std::array<int, N>& knots, int count) {
    size_t low = 0;
    while (low + 2 < N && count >= knots[low + 1]) low++;
    return {low, std::min(1.f, float(count - knots[low]) / (knots[low + 1] - knots[low]))};
  }
};

// The output layer. It computes a board's value from the sum over its tiles.
struct Head {
  const Blend* blend;
  Row features, gate = {};
  float value;

  Head() = default;
  Head(const Weights& weights, const Row& tile_sum, const Counts& counts, int tiles)
      : blend(&Blend::of(counts[0], tiles - counts[0])), features(tile_sum), value(points(counts[0])) {
    for (int color = 0; color < COLORS; color++)
      if (counts[color]) features += weights[count_row(color, counts[color])] * COUNT_SCALE;
    for (int i = 0; i < 4; i++) {
      gate += weights[GATES + blend->knots[i]] * blend->shares[i];
      value += weights[BIASES + blend->knots[i]][0] * blend->shares[i] * BIAS_SCALE;
    }
    value += features.dot(gate) * GATE_SCALE;
  }
};

// Returns whether the solver can ever look up a row. For example, a tile always sees itself in its own
// column, and the `clear` network reserves no colour.
inline bool is_used(int row, bool scoring) {
  if (row >= GATES) return scoring || row < GATES + KNOTS_PER_ROW;
  if (row >= COUNTS) return scoring || row >= count_row(ROLES - 1, 0);
  int pattern = row % PER_COLUMN;
  if (pattern < SHAPE && !scoring && pattern / PER_ROLE < ROLES - 1) return false;
  if (row < OWN + SHAPE) return pattern % PER_ROLE >= FAR || pattern % PER_ROLE & 4;
  return row >= OWN + DEPTH || (pattern - SHAPE) % 6 > 2;
}

// Returns the file in the format that pygrid/search/samegame/weights describes. The rounding is coarse and
// unused rows are blank, so that the file compresses well.
inline std::string to_file(const Weights& weights, int max_tiles, bool scoring) {
  constexpr int LARGEST_PATTERN = 63, GATE_BITS = 12, GATE_STEP = 8;
  Row step = {};
  for (int row = 0; row < COUNTS; row++)
    for (int unit = 0; unit < UNITS; unit++)
      step[unit] = std::max(step[unit], std::abs(weights[row][unit]) / LARGEST_PATTERN);
  std::string file;
  auto put = [&](long number) {
    number = std::clamp(number, -32767L, 32767L);
    file += {char(number), char(number >> 8)};
  };
  for (int row = 0; row < BIASES; row++)
    for (int unit = 0; unit < UNITS; unit++) {
      float weight = is_used(row, scoring) ? weights[row][unit] : 0;
      if (row < COUNTS)
        file += char(std::lround(weight / step[unit]) + 128);
      else if (row < GATES)
        put(std::lround(weight * COUNT_SCALE / step[unit]));
      else
        put(std::lround(weight * GATE_SCALE * step[unit] * (1 << GATE_BITS) / GATE_STEP) * GATE_STEP);
    }
  for (int row = BIASES; row < ROWS; row++) put(std::lround(weights[row][0] * BIAS_SCALE));
  put(max_tiles);
  return file;
}
