#include "media/ffmpeg.h"

#include <fmt/core.h>

#include <sstream>

#include "base/error.h"
#include "base/file_name.h"
#include "os/system.h"

namespace whorl::media {
namespace {

/// ffmpeg's names for the containers and pictures that hold all their own data. A MOV can refer to
/// other files, but ffmpeg follows such references only when it is told to.
constexpr const char* self_contained_formats =
    "mov,matroska,avi,asf,flv,live_flv,mpegts,mpeg,mxf,nut,ogg,rm,wtv,dv,gxf,swf,nsv,nuv,ivf,"
    "yuv4mpegpipe,bink,smk,flic,roq,thp,ipmovie,amv,smjpeg,mjpeg,mpjpeg,h261,h263,h264,hevc,vvc,"
    "m4v,mpegvideo,vc1,av1,obu,dirac,dnxhd,gif,apng,jpegxl_anim,"
    "wav,w64,aiff,au,caf,voc,mp3,aac,loas,flac,ac3,eac3,dts,truehd,amr,ape,mpc,mpc8,tta,tak,wv,dsf,"
    "oma,xwma,adx,iff,"
    "ico,bmp_pipe,dds_pipe,dpx_pipe,exr_pipe,gif_pipe,hdr_pipe,j2k_pipe,jpeg_pipe,"
    "jpegls_pipe,jpegxl_pipe,pam_pipe,pbm_pipe,pcx_pipe,pfm_pipe,pgm_pipe,png_pipe,ppm_pipe,"
    "psd_pipe,qoi_pipe,sgi_pipe,sunrast_pipe,tiff_pipe,webp_pipe,xbm_pipe,xpm_pipe,xwd_pipe";

/// The first few lines, which hold the cause, without the "[name @ address]" before each.
std::string reason_in(const std::string& log) {
  std::istringstream lines(log);
  std::string reason;
  int count = 0;
  for (std::string line; count < 3 && std::getline(lines, line);) {
    for (const std::string& noise : {std::string("] "), os::path_of_descriptor(3) + ": "}) {
      if (const auto at = line.find(noise); at != std::string::npos)
        line.erase(0, at + noise.size());
    }
    if (line.empty() || line.starts_with(' ') || reason.contains(line)) continue;
    reason += (count++ > 0 ? "; " : "") + line;
  }
  return reason;
}

}  // namespace

FfmpegCommand::FfmpegCommand(const std::string& program, const std::atomic<bool>* cancel)
    : options_{.program = program, .arguments = {"-v", "error"}, .cancel = cancel} {
  if (program == "ffmpeg") add({"-nostdin"});
}

void FfmpegCommand::add(const Words& words) { options_.arguments.append_range(words); }

int FfmpegCommand::share(int descriptor) {
  options_.shared_descriptors.push_back(descriptor);
  return 2 + static_cast<int>(options_.shared_descriptors.size());
}

void FfmpegCommand::add_input(const std::filesystem::path& file) {
  const int number = share(inputs_.emplace_back(os::open_regular_file(file)).get());
  add({"-protocol_whitelist", "file"});
  if (whorl::ending_of(file) == ".tga") {
    // TGA has no signature, so ffmpeg must see the name, and is told that it is only a name.
    add({"-f", "image2", "-pattern_type", "none", "-i", "file:" + file.string()});
  } else {
    add({"-format_whitelist", self_contained_formats, "-i",
         "file:" + os::path_of_descriptor(number)});
  }
}

std::unique_ptr<os::Process> FfmpegCommand::start(std::string_view purpose) const {
  try {
    return std::make_unique<os::Process>(options_);
  } catch (const Failure& failure) {
    throw Failure(Code::ffmpeg,
                  fmt::format("ffmpeg is needed to {}; install it and put it on the PATH ({})",
                              purpose, failure.what()));
  }
}

void check_finished(const os::ProcessResult& result, std::string_view purpose) {
  using End = os::ProcessResult::End;
  // Before release 6.1, ffmpeg exits with success after failing to write the end of a file.
  const bool end_lost = result.errors.contains("Error writing trailer") ||
                        result.errors.contains("Error closing file");
  if (result.succeeded() && !end_lost) return;
  if (result.end == End::cancelled) throw Failure(Code::cancelled, "cancelled");
  std::string reason = reason_in(result.errors);
  if (result.errors.contains("not on whitelist")) {
    reason = "its format is not one of those known to open no other file or address";
  } else if (reason.empty()) {
    reason = result.end == End::signalled ? os::signal_name(result.code)
                                          : fmt::format("exit status {}", result.code);
  }
  throw Failure(Code::ffmpeg, fmt::format("ffmpeg failed to {}: {}", purpose, reason));
}

}  // namespace whorl::media
