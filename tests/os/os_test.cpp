#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "os/atomic_file.h"
#include "os/disk_cache.h"
#include "os/process.h"

namespace whorl::os {
namespace {

namespace fs = std::filesystem;
using End = ProcessResult::End;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string content_of(const fs::path& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

void save(const fs::path& path, std::string_view text) {
  AtomicFile file(path);
  file.write(text);
  file.commit();
}

class Files : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = fs::temp_directory_path() / "whorl-test-XXXXXX";
    ASSERT_NE(::mkdtemp(pattern.data()), nullptr);
    folder = pattern;
  }
  void TearDown() override { fs::remove_all(folder); }

  fs::path folder;
};

TEST_F(Files, HaveNoNameUntilCommitted) {
  AtomicFile file(folder / "new");
  file.write("xxllo");
  file.write_at(0, std::as_bytes(std::span("he", 2)));
  file.write("!");
  EXPECT_TRUE(fs::is_empty(folder));
  file.commit();
  EXPECT_EQ(content_of(folder / "new"), "hello!");
}

TEST_F(Files, LeaveTheOldOneIfDropped) {
  save(folder / "old", "old");
  AtomicFile(folder / "old").write("new");
  EXPECT_EQ(content_of(folder / "old"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, KeepLinksAndPermissions) {
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  save(folder / "target", "old");
  fs::permissions(folder / "target", private_file);
  fs::create_symlink("target", folder / "link");
  save(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(content_of(folder / "target"), "new");
  EXPECT_EQ(fs::status(folder / "target").permissions(), private_file);
}

TEST_F(Files, GiveThePathAndTheReason) {
  EXPECT_THAT([&] { save(folder / "missing/file", ""); },
              ThrowsMessage<Failure>(HasSubstr("missing/file': No such file")));
  EXPECT_THAT([&] { save(folder, ""); }, ThrowsMessage<Failure>(HasSubstr("Is a directory")));
}

TEST_F(Files, CacheFindsOnlyWhatWasStored) {
  DiskCache(folder / "cache").store("key", "value");
  EXPECT_EQ(DiskCache(folder / "cache").find("key"), "value");
  EXPECT_EQ(DiskCache(folder / "cache").find("other"), std::nullopt);
}

TEST_F(Files, CacheMissesADamagedEntry) {
  const DiskCache cache(folder / "cache");
  cache.store("key", "value");
  const fs::path entry = *fs::directory_iterator(folder / "cache");
  save(entry, content_of(entry) + "?");
  EXPECT_EQ(cache.find("key"), std::nullopt);
  cache.store("key", "value");
  EXPECT_EQ(cache.find("key"), "value");
}

TEST_F(Files, CacheShunsAFolderThatOthersCanWrite) {
  const DiskCache cache(folder / "cache");
  cache.store("key", "value");
  fs::permissions(folder / "cache", fs::perms::all);
  EXPECT_EQ(cache.find("key"), std::nullopt);
}

TEST_F(Files, CacheThatCannotBeWrittenOnlyMisses) {
  save(folder / "file", "");
  const DiskCache cache(folder / "file/cache");
  cache.store("key", "value");
  EXPECT_EQ(cache.find("key"), std::nullopt);
}

TEST_F(Files, CacheIsTrimmedToItsCapacity) {
  const DiskCache cache(folder / "cache", 1000);
  constexpr int stores = 2000;
  for (int i = 0; i < stores; ++i) cache.store(std::to_string(i), "value");
  EXPECT_LT(std::distance(fs::directory_iterator(folder / "cache"), {}), stores / 2);
}

TEST_F(Files, CanBeWrittenByAnotherProgram) {
  AtomicFile file(folder / "shared");
  Process process({.program = "sh",
                   .arguments = {"-c", "printf hello >/dev/fd/3"},
                   .shared_descriptors = {file.descriptor()}});
  EXPECT_TRUE(process.finish().succeeded());
  file.commit();
  EXPECT_EQ(content_of(folder / "shared"), "hello");
}

TEST(Processes, PassStreamsAndStatus) {
  Process process({.program = "sh", .arguments = {"-c", "cat; printf oops >&2; exit 3"}});
  EXPECT_TRUE(process.write(std::as_bytes(std::span("hello", 5))));
  const ProcessResult result = process.finish();
  EXPECT_EQ(result.output, "hello");
  EXPECT_EQ(result.errors, "oops");
  EXPECT_EQ(result.code, 3);
}

TEST(Processes, GetArgumentsAsTheyAre) {
  EXPECT_EQ(Process({.program = "printf", .arguments = {"%s", "a b;$HOME*"}}).finish().output,
            "a b;$HOME*");
}

TEST(Processes, ThatStopReadingRaiseNoSignal) {
  Process process({.program = "true"});
  EXPECT_FALSE(process.write(std::vector<std::byte>(32 << 20)));
  EXPECT_TRUE(process.finish().succeeded());
}

TEST(Processes, AreKilledWhenTimeIsUpOrOnCancel) {
  const std::atomic<bool> cancel = true;
  EXPECT_EQ(Process({.program = "sleep", .arguments = {"100"}, .cancel = &cancel}).finish().end,
            End::cancelled);
  const std::chrono::milliseconds limit(10);
  EXPECT_EQ(Process({.program = "sleep", .arguments = {"100"}, .time_limit = limit}).finish().end,
            End::timed_out);
}

TEST(Processes, ThatAreMissingAreNamed) {
  EXPECT_THAT([] { Process({.program = "no-such-program"}); },
              ThrowsMessage<Failure>(HasSubstr("'no-such-program'")));
}

}  // namespace
}  // namespace whorl::os
