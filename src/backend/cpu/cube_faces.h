#pragma once

#include <array>

namespace whorl::cpu {

/// How a face's coordinates, each from -1 to 1, lie along x, y and z, as OpenGL defines them.
struct CubeFace {
  struct Direction {
    int axis;
    int sign;
  };
  Direction out;
  Direction s;
  Direction t;
};

constexpr std::array<CubeFace, 6> cube_faces = {{
    {{0, +1}, {2, -1}, {1, -1}},
    {{0, -1}, {2, +1}, {1, -1}},
    {{1, +1}, {0, +1}, {2, +1}},
    {{1, -1}, {0, +1}, {2, -1}},
    {{2, +1}, {0, +1}, {1, -1}},
    {{2, -1}, {0, -1}, {1, -1}},
}};

}  // namespace whorl::cpu
