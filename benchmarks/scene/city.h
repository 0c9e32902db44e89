#pragma once

#include <vector>

#include "scene/recipe.h"

namespace bench {

inline constexpr std::uint32_t cityShapes = 1'000'000;

/// Three nested grids of 100, 10 km across. `shapes`, if given, receives the million transforms.
template <class Engine>
void buildCity(Engine& engine, const Point& centre = {},
               std::vector<typename Engine::Node>* shapes = nullptr) {
  std::uint32_t i = 0;
  for (std::uint32_t d = 0; d < 100; ++d) {
    const Point place = grid(d, 1000);
    const auto district = engine.makeTransform({centre.x + place.x, centre.y + place.y, 0}, 0);
    engine.root().addChild(district);
    for (std::uint32_t b = 0; b < 100; ++b) {
      const auto block = engine.makeTransform(grid(b, 100), 0);
      district->addChild(block);
      for (std::uint32_t s = 0; s < 100; ++s) {
        auto shape = makeShape(engine, i++, grid(s, 10));
        if (shapes) shapes->push_back(shape);
        block->addChild(std::move(shape));
      }
    }
  }
}

/// The city, and nine more around it that the camera never reaches.
template <class Engine>
void buildTenCities(Engine& engine) {
  for (int city = 0; city < 10; ++city) {
    const int row = (city / 3) - 1;
    buildCity(engine, {10'000.0 * ((city % 3) - 1), 10'000.0 * row, 0});
  }
}

/// The city, with one shape in a hundred moved each frame.
template <class Engine>
class MovingCity {
 public:
  explicit MovingCity(Engine& engine) : engine_(engine) { buildCity(engine, {}, &shapes_); }

  void plan(int frame) {
    std::uint32_t n = frame * moves_.size();
    for (Move& move : moves_) {
      move.shape = choose(cityShapes, n, 4);
      move.turn = choose(turnCount, n, 5);
      move.position = grid(move.shape % 100, 10);
      move.position.x += 4 * (uniform(n, 6) - 0.5);
      move.position.y += 4 * (uniform(n, 7) - 0.5);
      ++n;
    }
  }

  void edit() {
    for (const Move& move : moves_) engine_.setPose(*shapes_[move.shape], move.position, move.turn);
  }

 private:
  struct Move {
    std::uint32_t shape = 0;
    Turn turn = 0;
    Point position;
  };

  Engine& engine_;
  std::vector<typename Engine::Node> shapes_;
  std::vector<Move> moves_ = std::vector<Move>(10'000);
};

}  // namespace bench
