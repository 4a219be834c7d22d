// Plays the training games with a beam search. Unlike the solver's beam, it evaluates every move with the
// network.
#pragma once
#include "network.hpp"

// Caches what the network computes for single columns and for triples of columns, during one game.
class ColumnCache {
 public:
  using Id = uint16_t;  // 0 is the empty column

  void start_game(const Weights& latest) {
    weights = &latest;
    game++;
    used = 0;
    id_of(0);
  }
  const Column& operator[](Id id) const { return entries[id].column; }

  // Returns a column's id, and adds the column to the hash table if it is new.
  Id id_of(Cells cells) {
    uint16_t at = hash(cells) >> 48;
    for (; slots[at].game == game; at++)
      if (slots[at].cells == cells) return slots[at].id;
    slots[at] = {cells, game, used};
    Entry& entry = entries.at(used);
    const Column& column = entry.column = Column(cells);
    const Row *own = &(*weights)[OWN], *beside = &(*weights)[BESIDE];
    for (int row = 0; row < SIDE; row++) {
      int outline = shape(column, row), lower = depth(column, row), color = column.color(row);
      entry.beside[row] = beside[outline] + beside[lower] + beside[paired(column.stacked, row)];
      if (row < column.height)
        entry.own[row] =
            own[outline] + own[lower] + own[near(column, color, row)] + own[far(column, color, row)];
    }
    return used++;
  }

  // Returns the sum over the tiles of column ids[0], which stands between ids[-1] and ids[1].
  const Row& features(const Id* ids) {
    uint64_t key = uint64_t(ids[-1]) << 32 | uint64_t(ids[0]) << 16 | ids[1];
    Triple& triple = triples[hash(key) >> 53];
    if (triple.key == key && triple.game == game) return triple.sum;
    const Entry &left = entries[ids[-1]], &middle = entries[ids[0]], &right = entries[ids[1]];
    const Row *own = &(*weights)[OWN], *beside = &(*weights)[BESIDE];
    Mask removable = middle.column.removable(left.column, right.column);
    Row sum = {};
    for (int row = 0; row < middle.column.height; row++) {
      int color = middle.column.color(row);
      Row tile = middle.own[row] + own[paired(removable, row)];
      for (const Entry* side : {&left, &right})
        tile += side->beside[row] + beside[near(side->column, color, row)] +
                beside[far(side->column, color, row)];
      sum += tile.where_positive(tile);
    }
    return (triple = {sum, key, game}).sum;
  }

 private:
  struct Entry {
    Column column;
    Row own[SIDE], beside[SIDE];
  };
  struct Slot {
    Cells cells;
    int game;
    Id id;
  };
  struct Triple {
    Row sum;
    uint64_t key;
    int game;
  };
  static uint64_t hash(uint64_t key) { return key * 0x9E3779B97F4A7C15; }

  const Weights* weights = nullptr;
  int game = 0;
  Id used = 0;
  std::vector<Entry> entries = std::vector<Entry>(1 << 14);
  std::vector<Slot> slots = std::vector<Slot>(1 << 16);
  std::vector<Triple> triples = std::vector<Triple>(1 << 11);
};

struct Node {
  std::array<ColumnCache::Id, SIDE + 2> ids;  // with an empty column at either end
  Counts counts;
  uint8_t width, tiles;
  bool expanded, over;
  int parent;
  float score, estimate;
};

class Player {
 public:
  static constexpr int BONUS = 1000, RESERVE_UNTIL = 80;
  ColumnCache columns;
  std::vector<Node> nodes;  // the search tree of the last game; parents come before their children

  // If `scoring` is false, only the bonus for clearing counts.
  Player(const Weights& weights, bool scoring) : weights(weights), scoring(scoring) {}

  // Runs a beam search, and returns the best finished game. The boards kept on one level all have different
  // colour counts.
  template <class Width>
  Node play(const Board& board, Width width_at) {
    Node best = start(board);
    best.score = -1;
    for (int tiles = best.tiles; tiles >= 0; tiles--) {
      chosen.clear();
      auto& level = levels[tiles];
      std::sort(level.begin(), level.end());
      for (size_t width = width_at(tiles); auto [_, at] : level) {
        if (chosen.size() == width) break;
        if (std::find(chosen.begin(), chosen.end(), nodes[at].counts) != chosen.end()) continue;
        chosen.push_back(nodes[at].counts);
        expand(at);
        if (nodes[at].over && nodes[at].score > best.score) best = nodes[at];
      }
      level.clear();
    }
    return best;
  }

 private:
  const Weights& weights;
  bool scoring;
  std::array<std::vector<std::pair<float, int>>, MAX_TILES + 1> levels;  // (-estimate, node index)
  std::vector<Counts> chosen;
  std::array<Row, SIDE + 1> sum_to;  // prefix sums of the features of the parent's columns

  Node start(const Board& board) {
    columns.start_game(weights);
    Node root = {};
    for (Cells cells : board) {
      if (!cells) break;
      const Column& column = columns[root.ids[++root.width] = columns.id_of(cells)];
      for (int row = 0; row < column.height; row++, root.tiles++) root.counts[column.color(row)]++;
    }
    nodes = {root};
    levels[root.tiles] = {{0, 0}};
    return root;
  }

  void expand(int at) {
    const Node node = nodes[at];
    sum_to[0] = {};
    for (int x = 1; x <= node.width; x++) sum_to[x] = sum_to[x - 1] + columns.features(&node.ids[x]);
    bool saving = node.tiles - node.counts[0] > RESERVE_UNTIL;
    nodes[at].expanded = true;
    bool moved = add_children(node, at, saving) || (saving && add_children(node, at, false));
    nodes[at].over = !moved;
  }

  // Adds a child for each move, and returns whether there was any. `saving` skips the reserved colour.
  bool add_children(const Node& node, int at, bool saving) {
    size_t before = nodes.size();
    Mask seen[SIDE + 2] = {};
    for (int first = 1; first <= node.width; first++) {
      const Column& column = columns[node.ids[first]];
      Mask seeds = column.same_as_above | column.matching_rows(columns[node.ids[first + 1]]);
      if (saving) seeds &= ~column.masks[0];
      while (seeds &= ~seen[first]) {
        Mask group[SIDE + 2] = {};
        group[first] = seeds & -seeds;
        int color = column.color(lowest(seeds)), last = flood(node, color, first, group);
        for (int x = first; x <= last; x++) seen[x] |= group[x];
        add_child(node, at, color, first, last, group);
      }
    }
    return nodes.size() > before;
  }

  // Flood-fills a group from its leftmost column, and returns its rightmost column.
  int flood(const Node& node, int color, int first, Mask* group) const {
    int last = first;
    for (int x = first; x <= last;) {
      auto same = [&](int dx) { return Mask{columns[node.ids[x + dx]].masks[color]}; };
      Mask grown = group[x] | ((group[x - 1] | group[x + 1]) & same(0));
      while (Mask more = (grown << 1 | grown >> 1) & same(0) & ~grown) grown |= more;
      group[x] = grown;
      if (grown & same(1)) last = std::max(last, x + 1);
      x += grown & same(-1) & ~group[x - 1] ? -1 : 1;
    }
    return last;
  }

  // Adds the child that results from removing a group, which spans the columns from `first` to `last`.
  void add_child(const Node& parent, int at, int color, int first, int last, const Mask* group) {
    Node child = parent;
    int end = first, size = 0;
    for (int x = first; x <= last; x++) {
      size += popcount(group[x]);
      if (Cells cells = columns[parent.ids[x]].without(group[x])) child.ids[end++] = columns.id_of(cells);
    }
    if (int closed = last + 1 - end) {
      std::fill(std::copy(parent.ids.begin() + last + 1, parent.ids.end(), &child.ids[end]), child.ids.end(),
                0);
      child.width -= closed;
    }
    child.parent = at;
    child.counts[color] -= size;
    child.tiles -= size;
    child.score += (scoring ? points(size) : 0) + (child.tiles ? 0 : BONUS);
    Row sum =
        sum_to[parent.width] - sum_to[std::min<int>(last + 1, parent.width)] + sum_to[std::max(first - 2, 0)];
    for (int x = std::max(first - 1, 1); x <= std::min<int>(end, child.width); x++)
      sum += columns.features(&child.ids[x]);
    child.estimate = child.score + (child.tiles ? Head(weights, sum, child.counts, child.tiles).value : 0);
    levels[child.tiles].emplace_back(-child.estimate, nodes.size());
    nodes.push_back(child);
  }
};
