#pragma once

#include <vector>

#include "scene/recipe.h"

namespace bench {

/// Ten thousand subtrees of ten shapes in a hundred cells. Each frame a thousand go to another
/// cell, and half of those are destroyed and made anew on the way.
template <class Engine>
class Churn {
 public:
  explicit Churn(Engine& engine) : engine_(engine) {
    for (std::uint32_t cell = 0; cell < 100; ++cell) {
      cells_.push_back(engine.makeTransform(grid(cell, 1000), 0));
      engine.root().addChild(cells_.back());
      for (int held = 0; held < 100; ++held) {
        subtrees_.push_back({makeSubtree(subtrees_.size()), cell});
        cells_.back()->addChild(subtrees_.back().root);
      }
    }
  }

  void plan(int frame) {
    std::uint64_t n = frame * moves_.size();
    for (Move& move : moves_) {
      move.subtree = 7919 * n % subtrees_.size();
      move.cell = choose(100, n, 4);
      move.remake = n % 2 == 1;
      ++n;
    }
  }

  void edit() {
    for (const Move& move : moves_) {
      auto& [root, cell] = subtrees_[move.subtree];
      cells_[cell]->removeChild(root);
      if (move.remake) {
        root = nullptr;
        root = makeSubtree(move.subtree);
      }
      cell = move.cell;
      cells_[cell]->addChild(root);
    }
  }

 private:
  struct Subtree {
    Engine::Node root;
    std::uint32_t cell = 0;
  };

  struct Move {
    std::uint32_t subtree = 0;
    std::uint32_t cell = 0;
    bool remake = false;
  };

  Engine::Node makeSubtree(std::uint32_t subtree) {
    const std::uint32_t i = 10 * subtree;
    auto root = makeShape(engine_, i, scatter(i, 1000));
    for (int j = 1; j <= 9; ++j) root->addChild(makeShape(engine_, i + j, {(2.0 * j) - 10, 0, 3}));
    return root;
  }

  Engine& engine_;
  std::vector<typename Engine::Node> cells_;
  std::vector<Subtree> subtrees_;
  std::vector<Move> moves_ = std::vector<Move>(1000);
};

}  // namespace bench
