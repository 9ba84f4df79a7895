#include "host.h"

#include <dlfcn.h>

#include <cerrno>
#include <csignal>
#include <memory>
#include <string_view>

namespace whorl::frei0r {
namespace {

/// frei0r's rows are packed, but up to FFmpeg 5.1, whose libavfilter is version 8, vf_frei0r.c pads
/// them to 16 pixels. A build that does not give its version is taken to pack them, since that
/// guess never reaches outside a frame.
int libavfilter_row_alignment(const char* library) {
  const std::unique_ptr<void, int (*)(void*)> handle(::dlopen(library, RTLD_LAZY | RTLD_NOLOAD),
                                                     ::dlclose);
  const auto version = reinterpret_cast<unsigned (*)()>(::dlsym(handle.get(), "avfilter_version"));
  return version != nullptr && version() >> 16 <= 8 ? 16 : 1;
}

}  // namespace

Host Host::at(const void* caller) {
  Dl_info info{};
  const char* path = ::dladdr(caller, &info) != 0 ? info.dli_fname : "";
  std::string_view file = path;
  file.remove_prefix(file.rfind('/') + 1);
  // A static build has the library inside its programs.
  const bool is_libavfilter =
      file.starts_with("libavfilter") || file.starts_with("ffmpeg") || file.starts_with("ffplay");
  return {
      .is_libavfilter = is_libavfilter,
      .is_ffmpeg_program = std::string_view(program_invocation_short_name).starts_with("ffmpeg"),
      .is_mlt = file.starts_with("libmlt"),
      .row_alignment = is_libavfilter ? libavfilter_row_alignment(path) : 1};
}

void Host::stop_after_failure() const {
  if (is_ffmpeg_program) std::raise(SIGTERM);
}

}  // namespace whorl::frei0r
