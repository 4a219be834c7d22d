// Fits the network to the values found in games, with the Adam optimizer and a squared error.
#pragma once
#include "network.hpp"

struct Sample {
  Board board;
  float value;
};
using SampleGroup = std::vector<Sample>;  // the boards that one beam kept on one level

// The forward pass for one board. It stores what backpropagation needs.
struct ForwardPass {
  static constexpr int INPUTS = 15;  // five patterns in each of three columns
  std::array<std::array<uint16_t, INPUTS>, MAX_TILES> inputs;  // the rows of weights that each tile adds
  std::array<Row, MAX_TILES> activations;
  Counts counts;
  int tiles;
  Head head;

  void forward(const Weights& weights, const Board& board) {
    Column columns[SIDE + 2];
    for (int x = 0; x < SIDE && board[x]; x++) columns[x + 1] = Column(board[x]);
    Row sum = {};
    counts = {};
    tiles = 0;
    for (const Column* own = columns + 1; own->height; own++) {
      Mask removable = own->removable(own[-1], own[1]);
      for (int row = 0; row < own->height; row++, tiles++) {
        int color = own->color(row), found = 0;
        counts[color]++;
        Row tile = {};
        auto add_input = [&](int at) { tile += weights[inputs[tiles][found++] = at]; };
        for (int dx = -1; dx <= 1; dx++) {
          const Column& column = own[dx];
          int start = dx ? BESIDE : OWN;
          add_input(start + near(column, color, row));
          add_input(start + far(column, color, row));
          add_input(start + shape(column, row));
          add_input(start + depth(column, row));
          add_input(start + paired(dx ? column.stacked : removable, row));
        }
        sum += activations[tiles] = tile.where_positive(tile);
      }
    }
    head = Head(weights, sum, counts, tiles);
  }

  // Adds this board's gradient. Constant factors are left out, because Adam's steps don't depend on scale.
  void backward(Weights& gradient, float error) const {
    for (int i = 0; i < 4; i++) {
      gradient[GATES + head.blend->knots[i]] += head.features * (error * head.blend->shares[i]);
      gradient[BIASES + head.blend->knots[i]][0] += error * head.blend->shares[i];
    }
    Row feature_gradient = head.gate * error;
    for (int color = 0; color < COLORS; color++)
      if (counts[color]) gradient[count_row(color, counts[color])] += feature_gradient;
    for (int tile = 0; tile < tiles; tile++) {
      Row active = feature_gradient.where_positive(activations[tile]);
      for (int row : inputs[tile]) gradient[row] += active;
    }
  }
};

// The optimizer's state for one row of weights.
struct Adam {
  Row mean = {}, square = {};

  // Updates the moving averages, and returns the step for a learning rate of 1.
  Row direction(Row gradient) {
    for (int unit = 0; unit < UNITS; unit++) {
      float slope = gradient[unit] + 1e-15f;  // avoids slow denormal numbers for unused weights
      mean[unit] = .9f * mean[unit] + .1f * slope;
      square[unit] = .998f * square[unit] + .002f * slope * slope;
      gradient[unit] = -mean[unit] / (std::sqrt(square[unit]) + 1e-4f);
    }
    return gradient;
  }
};

class Learner {
 public:
  static constexpr int GROUPS = 8, GROUP_SIZE = 8, BATCH = GROUPS * GROUP_SIZE;

  explicit Learner(const Weights& start) : weights(start) {}
  Weights weights;

  // Adds samples to the replay buffer. If the buffer is full, they replace the oldest.
  void add_samples(const SampleGroup& samples) {
    if (replay_buffer.size() < BUFFER_SIZE)
      replay_buffer.push_back(samples);
    else
      replay_buffer[oldest++ % BUFFER_SIZE] = samples;
  }

  // Takes one optimizer step on random groups from the replay buffer.
  void learn_batch(Random& random, float rate) {
    gradient = {};
    for (int group = 0; group < GROUPS; group++) add_group(replay_buffer[random.below(replay_buffer.size())]);
    center_patterns();
    beta2_power *= .998f;
    rate *= std::sqrt(1 - beta2_power);
    for (int row = 0; row < GATES; row++) weights[row] += adams[row].direction(gradient[row]) * rate;
    step_grid(GATES, rate * .3f);
    step_grid(BIASES, rate);
    revive_dead_units(rate);
  }

 private:
  static constexpr size_t BUFFER_SIZE = 16000;
  std::vector<SampleGroup> replay_buffer;
  size_t oldest = 0;
  std::array<ForwardPass, GROUP_SIZE> passes;
  Weights gradient;
  std::array<Adam, ROWS> adams, row_adams, column_adams;
  std::array<float, COUNTS> frequency = {};  // a decaying count of how often each pattern occurs
  Row active_share = {};  // a moving average of the share of tiles on which each unit is active
  float beta2_power = 1;  // beta2 to the power of the step count, for Adam's bias correction

  // Adds the gradient for one level's boards. A beam only compares boards of the same level, so most of the
  // error that they share is ignored.
  void add_group(const SampleGroup& samples) {
    float errors[GROUP_SIZE], shared = 0;
    for (size_t i = 0; i < samples.size(); i++) {
      passes[i].forward(weights, samples[i].board);
      shared += (errors[i] = passes[i].head.value - samples[i].value) / samples.size();
    }
    for (size_t i = 0; i < samples.size(); i++)
      passes[i].backward(gradient, std::clamp(errors[i] - .88f * shared, -600.f, 600.f) / 1000);
  }

  // Removes most of each table's common gradient. Raising a whole table changes every tile at once, and that
  // would swamp the rest of the gradient.
  void center_patterns() {
    for (float& count : frequency) count *= .998f;
    for (int tile = 0; tile < passes[0].tiles; tile++)
      for (int row : passes[0].inputs[tile]) frequency[row]++;
    constexpr int starts[] = {0,     FAR,   PER_ROLE, PER_ROLE + FAR, 2 * PER_ROLE, 2 * PER_ROLE + FAR,
                              SHAPE, DEPTH, PAIRED,   PER_COLUMN};
    for (int column : {OWN, BESIDE})
      for (size_t table = 0; table + 1 < std::size(starts); table++) {
        int first = column + starts[table], stop = column + starts[table + 1];
        Row sum = std::accumulate(&gradient[first], &gradient[stop], Row{});
        float total = std::accumulate(frequency.begin() + first, frequency.begin() + stop, 1e-9f);
        for (int row = first; row < stop; row++) gradient[row] += sum * (-.9f * frequency[row] / total);
      }
  }

  // Updates the gates or the biases. Each knot also moves with its whole row and column of the grid, so that
  // rarely used knots still learn.
  void step_grid(int start, float rate) {
    std::array<Row, RESERVED_KNOTS.size()> rows = {};
    std::array<Row, KNOTS_PER_ROW> columns = {};
    for (int knot = 0; knot < KNOTS; knot++) {
      rows[knot / KNOTS_PER_ROW] += gradient[start + knot];
      columns[knot % KNOTS_PER_ROW] += gradient[start + knot];
    }
    for (size_t i = 0; i < rows.size(); i++) rows[i] = row_adams[start + i].direction(rows[i]);
    for (size_t i = 0; i < columns.size(); i++) columns[i] = column_adams[start + i].direction(columns[i]);
    for (int knot = 0; knot < KNOTS; knot++) {
      Row alone = adams[start + knot].direction(gradient[start + knot]);
      Row shared = (rows[knot / KNOTS_PER_ROW] + columns[knot % KNOTS_PER_ROW]) * .5f;
      weights[start + knot] += (alone + shared) * rate;
    }
  }

  // Raises the weights of units that are almost never active. Such a dead ReLU gets no gradient, so it could
  // not recover by itself.
  void revive_dead_units(float rate) {
    const ForwardPass& pass = passes[0];
    for (int unit = 0; unit < UNITS; unit++) {
      float firing = 0;
      for (int tile = 0; tile < pass.tiles; tile++) firing += pass.activations[tile][unit] > 0;
      active_share[unit] += (firing / pass.tiles - active_share[unit]) * .02f;
      if (active_share[unit] < .05f && beta2_power < .5f)
        for (int row = OWN + SHAPE; row < OWN + DEPTH; row++) weights[row][unit] += 2 * rate;
    }
  }
};
