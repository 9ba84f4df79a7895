// What C reaches that the Python package, whose tests cover the rest of the C API, does not.

#include "whorl/c_api.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace whorl::c_api_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CJobs : public testing::Test {
 protected:
  void SetUp() override {
    const std::array<const char*, 2> named = {"define=BLUE=1.", nullptr};
    const WhorlLoadOptions options = {.cache_folder = "", .named = named.data()};
    ASSERT_EQ(whorl_program_load_text("uniform int u_frame; uniform float green; void main() {"
                                      "gl_FragColor = vec4(u_frame / 255., green, BLUE, 1); }",
                                      "a.frag", &options, &program),
              nullptr);
  }
  void TearDown() override { whorl_program_free(program); }

  /// The code and the text of an export's error.
  std::string refusal_of(const char* option) {
    const std::array<const char*, 2> named = {option, nullptr};
    const WhorlRenderOptions options = {.named = named.data()};
    WhorlDiagnostic* errors = whorl_export(program, &options, "never.png");
    std::string said = errors != nullptr ? std::string(errors->code) + " " + errors->text : "";
    whorl_errors_free(errors);
    return said;
  }

  WhorlProgram* program = nullptr;
};

TEST_F(CJobs, FramesGoToMemoryWithAStrideOfTheCallers) {
  const std::array<const char*, 4> named = {"frames=2", "set=green=1", "hard_alpha", nullptr};
  const WhorlRenderOptions options = {.width = 1, .height = 1, .named = named.data()};
  std::vector<std::uint8_t> bytes;
  const auto allocate = [](WhorlImage* first, std::int64_t frames, void* context) {
    auto& memory = *static_cast<std::vector<std::uint8_t>*>(context);
    first->stride = 5;
    memory.assign(frames * first->height * first->stride, 9);
    first->pixels = memory.data();
  };
  ASSERT_EQ(whorl_export_to_memory(program, &options, true, allocate, &bytes), nullptr);
  EXPECT_THAT(bytes, ElementsAre(0, 255, 255, 255, 9, 1, 255, 255, 255, 9));

  const auto refuse = [](WhorlImage*, std::int64_t, void*) {};
  WhorlDiagnostic* errors = whorl_export_to_memory(program, &options, true, refuse, nullptr);
  ASSERT_NE(errors, nullptr);
  EXPECT_STREQ(errors->code, "cancelled");
  whorl_errors_free(errors);
}

TEST_F(CJobs, ABadNamedOptionIsRefusedByItsName) {
  EXPECT_THAT(refusal_of("motion-blur=2"),
              testing::ContainsRegex("^invalid_option .*'motion-blur'.* motion_blur,"));
  EXPECT_THAT(refusal_of("size"), HasSubstr("size cannot be ''"));
  EXPECT_THAT(refusal_of("trim=maybe"), HasSubstr("true, false"));
  EXPECT_THAT(refusal_of("frames=2"), HasSubstr("use sheet=COLUMNS for a sprite sheet"));
  // These would set an alarm in the caller's process, and read a program that has been read.
  EXPECT_THAT(refusal_of("timeout=1"), HasSubstr("no option of this job"));
  EXPECT_THAT(refusal_of("define=A"), HasSubstr("no option of this job"));
}

}  // namespace
}  // namespace whorl::c_api_test
