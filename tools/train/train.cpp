// One stage of training: a network plays random boards, and learns from its own games by TD(lambda).
//
//   train FROM TO SEED score|clear GAMES WIDTH LAMBDA FIRST_RATE LAST_RATE [WIDTH HEIGHT COLORS]...
//
// Reads FROM.state ("-" starts from random weights). Writes TO.state, and TO.bin for the solver.
#include <cstdio>
#include <fstream>
#include <memory>

#include "learner.hpp"
#include "player.hpp"

constexpr float LEFTOVER_COST = 30;  // for each tile left, so that a near miss beats a bad one
constexpr int WARM_UP_GAMES = 100;  // these games only fill the replay buffer

Weights random_weights(Random& random) {
  Weights weights = {};
  for (int unit = 0; unit < UNITS; unit++) {
    for (int row = 0; row < COUNTS; row++) weights[row][unit] = random.around_zero() * .1f;
    for (int row = GATES; row < BIASES; row++) weights[row][unit] = unit % 2 ? .1f : -.1f;
  }
  return weights;
}

using Levels = std::array<SampleGroup, MAX_TILES + 1>;

// Returns the training samples from the last game, by level. A board's target is the value of its best child
// in the beam. If the beam kept no child, the target is the network's best estimate for a child.
Levels training_samples(const Player& player, float lambda) {
  constexpr float NONE = -1e9f;
  std::vector<float> best_kept(player.nodes.size(), NONE), best_seen = best_kept;
  Levels levels;
  for (int at = player.nodes.size() - 1; at >= 0; at--) {
    const Node& node = player.nodes[at];
    best_seen[node.parent] = at ? std::max(best_seen[node.parent], node.estimate) : best_seen[0];
    if (!node.expanded) continue;
    float target = best_kept[at] > NONE ? best_kept[at] : best_seen[at];
    if (node.over) target = node.score - LEFTOVER_COST * node.tiles;
    float passed_up = node.over ? target : lambda * target + (1 - lambda) * node.estimate;
    best_kept[node.parent] = std::max(best_kept[node.parent], passed_up);
    if (!node.tiles) continue;
    Sample& sample = levels[node.tiles].emplace_back(Board{}, target - node.score);
    for (int x = 0; x < node.width; x++) sample.board[x] = player.columns[node.ids[x + 1]].cells;
  }
  return levels;
}

// Adds a random third of the levels to the replay buffer, because adjacent levels are very similar. Returns
// the number of boards added.
int store_samples(Levels levels, Random& random, Learner& learner) {
  int taken = 0;
  for (SampleGroup& samples : levels) {
    if (samples.empty() || random.below(3)) continue;
    while (samples.size() > Learner::GROUP_SIZE)
      samples.erase(samples.begin() + random.below(samples.size()));
    learner.add_samples(samples);
    taken += samples.size();
  }
  return taken;
}

int main(int argc, char** argv) {
  if (argc < 13 || (argc - 10) % 3) return std::fputs("run this with python -m tools.train\n", stderr), 2;
  const std::string from = argv[1], to = argv[2];
  Random random{std::stoull(argv[3])};
  const bool scoring = argv[4] == std::string("score");
  const int games = std::stoi(argv[5]), width = std::stoi(argv[6]);
  const float lambda = std::stof(argv[7]), first_rate = std::stof(argv[8]), last_rate = std::stof(argv[9]);
  std::vector<Shape> shapes;
  int max_tiles = 0;
  for (int at = 10; at < argc; at += 3) {
    shapes.push_back({std::stoi(argv[at]), std::stoi(argv[at + 1]), std::stoi(argv[at + 2])});
    max_tiles = std::max(max_tiles, shapes.back().width * shapes.back().height);
  }

  // The games use a moving average of the learner's weights, which is more stable than the weights
  // themselves.
  Weights average = random_weights(random);
  char* state = reinterpret_cast<char*>(&average);
  if (from != "-" && !std::ifstream(from + ".state", std::ios::binary).read(state, sizeof average))
    return std::fprintf(stderr, "can't read %s.state\n", from.c_str()), 1;
  auto learner = std::make_unique<Learner>(average);
  Player player(average, scoring);

  const int report_every = std::max(1, games / 5);
  double scores = 0, cleared = 0;
  for (int game = 1, pending = 0; game <= games; game++) {
    Board board = random_board(random, shapes[random.below(shapes.size())], scoring);
    Node best = player.play(board, [&](int) { return width; });
    int taken = store_samples(training_samples(player, lambda), random, *learner);
    if (game > WARM_UP_GAMES) pending += taken;
    for (; pending >= Learner::BATCH; pending -= Learner::BATCH)
      learner->learn_batch(random, first_rate + (last_rate - first_rate) * game / games);
    for (int row = 0; row < ROWS; row++) average[row] += (learner->weights[row] - average[row]) * .01f;

    scores += best.score;
    cleared += !best.tiles;
    if (game % report_every == 0) {
      std::printf("%-6s%6d games at width %d: score %.0f, %.1f%% cleared\n", to.c_str(), game, width,
                  scores / report_every, 100 * cleared / report_every);
      std::fflush(stdout);
      scores = cleared = 0;
    }
  }
  bool saved =
      std::ofstream(to + ".state", std::ios::binary).write(state, sizeof average).flush() &&
      (std::ofstream(to + ".bin", std::ios::binary) << to_file(average, max_tiles, scoring)).flush();
  return !saved;
}
