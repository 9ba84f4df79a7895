#include "os/file_label.h"

#include <sys/xattr.h>

#include <array>
#include <fstream>

namespace whorl::os {
namespace {

constexpr const char* label_attribute = "user.whorl";

std::filesystem::path label_file(const std::filesystem::path& file) {
  return file.parent_path() / ".whorl" / file.filename();
}

}  // namespace

void write_label(const std::filesystem::path& file, std::string_view label) {
  if (::setxattr(file.c_str(), label_attribute, label.data(), label.size(), 0) == 0) return;
  std::error_code ignored;
  std::filesystem::create_directory(label_file(file).parent_path(), ignored);
  std::ofstream(label_file(file)) << label;
}

std::string read_label(const std::filesystem::path& file) {
  std::array<char, 256> bytes{};
  ssize_t length = ::getxattr(file.c_str(), label_attribute, bytes.data(), bytes.size());
  if (length < 0)
    length = std::ifstream(label_file(file)).read(bytes.data(), bytes.size()).gcount();
  return {bytes.data(), static_cast<std::size_t>(length)};
}

}  // namespace whorl::os
