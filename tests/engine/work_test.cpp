// Guards for speed that need no clock: the shape of the code, its counted work, and the cache.

#include <gmock/gmock.h>

#include <filesystem>

#include "whorl/program.h"
#include "whorl/renderer.h"

namespace whorl {
namespace {

constexpr Size frame = {192, 48};

std::string toy(const std::string& body) {
  return "void mainImage(out vec4 o, vec2 p) { " + body + " }";
}

struct Work : WorkCounts {
  /// For each vector of pixels.
  [[nodiscard]] double per_vector(std::int64_t count) const {
    return static_cast<double>(count * lanes) / (frame.width * frame.height);
  }
  [[nodiscard]] double operations(const std::string& name = "") const {
    std::int64_t total = 0;
    for (const auto& [one, count] : vector_operations)
      total += name.empty() || one == name ? count : 0;
    return per_vector(total);
  }
};

Work work_of(const std::string& source, RenderOptions options = {}) {
  Work work;
  options.size = frame;
  options.on_work = [&](const WorkCounts& counts) { work = {counts}; };
  Renderer renderer =
      *Renderer::create(*Program::load_text(source, "a.frag", {.cache_folder = ""}), options);
  std::vector<std::uint32_t> pixels(std::size_t{frame.width} * frame.height);
  EXPECT_TRUE(renderer.render({.seconds = 1}, {pixels.data(), frame}));
  return work;
}

const std::string chain =
    toy("float x = p.x * p.y; for (int i = 0; i < 99; i++) x = sin(x); o.r = x;");

TEST(Work, VectorsAreInterleavedUnlessFewPixelsAreDrawn) {
  const Work animation = work_of(chain);
  EXPECT_GE(animation.interleave, 2);
  EXPECT_GE(animation.interleave * animation.groups, 16);
  const Work still = work_of(chain, {.expected_frames = 1});
  EXPECT_EQ(still.interleave, 1);
  EXPECT_EQ(still.groups, 16);
  const Work plain_still = work_of(toy("o.rg = p;"), {.expected_frames = 1});
  EXPECT_EQ(plain_still.interleave * plain_still.groups, 1);
}

TEST(Work, AGroupWhosePixelsHaveLeftALoopIsSkipped) {
  // Eight columns in every sixteen stay in the loop, so each block has pixels of both kinds.
  const Work work = work_of(
      toy("o.r = p.x * p.y; for (int i = 0; i < int(p.x) / 8 % 2 * 99; i++) o.r = sin(sin(o.r));"));
  ASSERT_GT(work.groups, 1);
  EXPECT_GT(work.per_vector(work.live_lanes) / work.operations() / work.lanes, 0.95);
}

TEST(Work, WorkOnAColumnIsSharedByItsRows) {
  const Work work = work_of(toy("o.r = sin(sin(sin(p.x))) - p.y;"));
  EXPECT_LE(work.operations("bit_xor"), 3.0 / 4);
}

TEST(Work, WorkAfterTheHashOfAColumnsCellIsStillShared) {
  const Work work = work_of(toy("o.r = sqrt(p.x * sin(sin(sin(floor(p.x / 3.))))) - p.y;"));
  EXPECT_LE(work.operations("sqrt"), 1.0 / 4);
}

TEST(Work, ASineIsFourteenOperationsInRegisters) {
  const Work work = work_of(chain, {.interleave = 2});
  EXPECT_NEAR(work.operations(), 99 * 14, 25);
  EXPECT_NEAR(work.per_vector(work.live_lanes), work.operations() * work.lanes, 1);
  if (work.lanes > 4) {
    EXPECT_LT(work.spills, 10);
  }
}

TEST(Work, LanesThatHaveLeftALoopAreNotLive) {
  const Work work =
      work_of(toy("for (int i = 0; i < int(p.x) % 2 * 99; i++) o.r = sin(o.r + p.y);"));
  EXPECT_NEAR(work.per_vector(work.live_lanes) / work.operations() / work.lanes, 0.5, 0.03);
}

TEST(Work, WhatOnlyUniformsAndCountersFeedIsNotDoneForEachPixel) {
  const Work work =
      work_of(toy("for (float i = 0.; i < 200.; i++) o.r += exp(p.x * sin(i + iTime) - p.y);"),
              {.interleave = 1});
  EXPECT_LT(work.per_vector(work.scalar_operations), 200 * 7);
  EXPECT_LT(work.operations(), 200 * 16);
}

TEST(Work, ABlockWithinOneCellHashesItOnce) {
  const Work work = work_of(
      toy("vec2 cell = floor(p / 192.); o.r = sin(sin(sin(cell.x * cell.y)));"), {.interleave = 4});
  EXPECT_LT(work.operations("bit_xor"), 1);
}

TEST(Work, ABranchThatNoPixelTakesIsSkipped) {
  EXPECT_EQ(work_of(toy("if (p.x < 0.) o.r = sin(sin(sqrt(p.x * p.y)));")).operations("sqrt"), 0);
}

TEST(Work, Avx512NeedsNoTestForNanInAMinimum) {
  if (isa_names().front() != "avx512") GTEST_SKIP() << "This processor has no AVX-512.";
  EXPECT_EQ(work_of(toy("o.r = min(p.x * p.y, p.x / p.y);")).operations("fne"), 0);
  // A division tells the two zeros apart.
  EXPECT_EQ(work_of(toy("o.r = 1. / min(p.x * p.y, p.x / p.y);")).operations("fne"), 1);
}

TEST(Work, ASecondRendererIsServedFromTheCache) {
  namespace fs = std::filesystem;
  std::string folder = fs::temp_directory_path() / "whorl-hits-XXXXXX";
  ASSERT_NE(::mkdtemp(folder.data()), nullptr);
  const auto create = [&] {
    return Renderer::create(*Program::load_text(chain, "a.frag", {.cache_folder = folder}));
  };
  ASSERT_TRUE(create());
  // A miss would write its entry again, as a new file that is not linked here.
  std::vector<fs::path> entries;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) entries.push_back(entry.path());
  }
  ASSERT_GE(entries.size(), 2U);
  for (const fs::path& entry : entries) fs::create_hard_link(entry, entry.string() + ".link");
  ASSERT_TRUE(create());
  for (const fs::path& entry : entries) EXPECT_EQ(fs::hard_link_count(entry), 2U) << entry;
  const auto is_file = [](const fs::directory_entry& entry) { return entry.is_regular_file(); };
  EXPECT_EQ(std::count_if(fs::recursive_directory_iterator(folder), {}, is_file),
            2 * std::ssize(entries));
  fs::remove_all(folder);
}

}  // namespace
}  // namespace whorl
