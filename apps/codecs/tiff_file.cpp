#include "tiff_file.h"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <stdexcept>

namespace whorl::codecs {
namespace {

TiffFile::State& state_of(void* handle) { return *static_cast<TiffFile::State*>(handle); }

tmsize_t read_bytes(thandle_t handle, void* to, tmsize_t most) {
  TiffFile::State& state = state_of(handle);
  if (state.position >= state.content.size()) return 0;
  const std::size_t count = state.content.copy(static_cast<char*>(to), most, state.position);
  state.position += count;
  return static_cast<tmsize_t>(count);
}

toff_t seek_to(thandle_t handle, toff_t offset, int from) {
  TiffFile::State& state = state_of(handle);
  if (from == SEEK_CUR) offset += state.position;
  if (from == SEEK_END) offset += state.content.size();
  return state.position = offset;
}

int keep_error(TIFF*, void* handle, const char*, const char* format, va_list arguments) {
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  if (state_of(handle).complaint.empty()) state_of(handle).complaint = text.data();
  return 1;
}

/// Most warnings are about tags. The JPEG and fax codecs also only warn when they make pixels up.
int keep_serious_warning(TIFF* tiff, void* handle, const char* module, const char* format,
                         va_list arguments) {
  const std::string_view source = module != nullptr ? module : "";
  const bool serious = source == "JPEGLib" || source == "LibJpeg" || source.starts_with("Fax");
  return serious ? keep_error(tiff, handle, module, format, arguments) : 1;
}

}  // namespace

TiffFile::TiffFile(std::string_view content) : state_{content}, tiff_(nullptr, TIFFClose) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_error, &state_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_serious_warning, &state_);
  // No picture within Whorl's limits needs a larger block.
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), tmsize_t{1} << 30);
  tiff_.reset(TIFFClientOpenExt(
      "TIFF", "rm", &state_, read_bytes, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; },
      seek_to, [](thandle_t) { return 0; },
      [](thandle_t handle) -> toff_t { return state_of(handle).content.size(); }, nullptr, nullptr,
      options.get()));
  // A file that opens may still have drawn complaints about tags that no pixel depends on.
  if (tiff_) state_.complaint.clear();
  check(tiff_ != nullptr);
}

void TiffFile::check(bool succeeded) const {
  if (!state_.complaint.empty()) throw std::runtime_error(state_.complaint);
  if (!succeeded) throw std::runtime_error("its pixels are incomplete");
}

}  // namespace whorl::codecs
