#include "export/export.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/error.h"
#include "base/report.h"
#include "export/pipeline.h"
#include "export/soundtrack.h"
#include "export/stills.h"
#include "export/transition.h"
#include "os/atomic_file.h"

namespace whorl::exporting {
namespace {

constexpr Size sheet_cell{256, 256};

/// A PNG with more pixels than this is drawn and compressed a band at a time.
constexpr std::int64_t most_pixels_unbanded = 4096 * 4096;
constexpr int pixels_in_band = 2 << 20;

Region region_of(const ExportOptions& options, const Output& output, Size frame) {
  const auto [origin, size] = options.region.value_or(Region{.size = frame});
  if (size.width > frame.width - origin.x || size.height > frame.height - origin.y) {
    throw Failure(Code::invalid_option,
                  fmt::format("the region reaches outside the frame, which is {}x{}", frame.width,
                              frame.height))
        .with({OptionId::region});
  }

  if (output.format == Format::webp && std::max(size.width, size.height) > longest_webp_side) {
    throw Failure(Code::limit, fmt::format("{}x{} is past WebP's limit of {} pixels a side",
                                           size.width, size.height, longest_webp_side));
  }
  return {origin, size};
}

std::optional<Color> background_of(const ExportOptions& options, const Output& output,
                                   const Declarations& declared) {
  const Color color = options.background.value_or(declared.background.value_or(Color{.alpha = 0}));
  if (output.holds_alpha) return color.alpha > 0 ? std::optional(color) : std::nullopt;
  return Color{color.red * color.alpha, color.green * color.alpha, color.blue * color.alpha, 1};
}

/// One call of export_frames.
class Export {
 public:
  Export(const ExportOptions& options, const Output& output, render::Player& player,
         std::optional<Transition> transition, const RenderOptions& render)
      : options_(options),
        output_(output),
        player_(player),
        facts_(player.facts()),
        transition_(std::move(transition)),
        render_(render),
        region_(region_of(options, output, facts_.size)),
        background_(background_of(options, output, facts_.declared)) {
    if (transition_) facts_.declared.duration = transition_->end - options.timing.start;
    exposure_ = {.timetable = plan_timetable(options.timing, output, facts_, render.monitor),
                 .antialias = options.antialias,
                 .motion_blur = options.motion_blur,
                 .crossfade = options.timing.crossfade,
                 .background = facts_.opaque ? std::nullopt : background_,
                 .dither = options.encoder.dither == true && output.format != Format::gif,
                 .high_range = output.format == Format::exr,
                 .pixels = output.pixels};
    take_shard();
  }

  void run() {
    if (end_ == next_) return;
    if (output_.format == Format::wav) return write_sound();
    if (output_.format == Format::raw) return write_raw();
    if (output_.layout == Layout::numbered) return write_numbered();
    if (options_.skip_existing && std::filesystem::exists(options_.output)) return;
    const std::int64_t pixels = static_cast<std::int64_t>(region_.size.width) * region_.size.height;
    if (output_.layout == Layout::still && output_.format == Format::png &&
        pixels > most_pixels_unbanded) {
      return write_in_bands();
    }
    write_encoded();
  }

 private:
  [[nodiscard]] const Timetable& timetable() const { return exposure_.timetable; }

  [[nodiscard]] std::optional<std::int64_t> frames() const {
    return end_ ? std::optional(*end_ - first_) : std::nullopt;
  }

  void take_shard() {
    const auto [index, count] = options_.shard;
    if (!timetable().frames) {
      if (count > 1)
        throw Failure(Code::invalid_option,
                      "standard input can be shared out only if its length is known")
            .with({OptionId::frames, "N", "to give it"});
      return;
    }
    next_ = first_ = *timetable().frames * (index - 1) / count;
    end_ = *timetable().frames * index / count;
    steps_ = *end_ - first_;
    if (steps_ == 0)
      note(render_.monitor, Code::report,
           "there are more shards than frames, and this one has none");
  }

  void compile() {
    const auto draws = frames() ? std::optional(*frames() * exposure_.samples()) : std::nullopt;
    player_.compile({.format = exposure_.drawn_pixels(),
                     .draws = draws,
                     .first_frame = timetable().number(first_),
                     .high_range = exposure_.high_range,
                     .time_of = std::bind_front(&Timetable::at_number, timetable())});
  }

  std::optional<Shot> next_frame() {
    check_not_cancelled(render_.monitor);
    if (end_ ? next_ == *end_ : next_ > 0 && player_.ended_before(timetable().at(next_)))
      return std::nullopt;
    return Shot{next_++, region_};
  }

  void step_done() {
    if (options_.on_progress) options_.on_progress(++steps_done_, steps_);
  }

  /// Draws the shots of `job`, which need only say what differs from whole frames in order.
  void draw(Job job) {
    if (!job.next) job.next = [this] { return next_frame(); };
    if (job.largest_shot == Size{}) job.largest_shot = region_.size;
    job.on_written = [this] { step_done(); };
    run_pipeline(job, player_, exposure_);
    player_.warn_if_transparent();
  }

  void write_raw() {
    auto file = options_.output == "-" ? os::AtomicFile::standard_output()
                                       : os::AtomicFile(options_.output);
    const bool has_reader = os::widen_pipe(file.descriptor());
    compile();
    if (frames() != 1 && (has_reader || spreads_across_frames(facts_, region_.size))) {
      draw({.accept =
                [&](const Shot&, const media::Frame& frame) {
                  return [&file, frame] { return [&file, frame] { file.write(frame->bytes()); }; };
                },
            .compresses = false});
    } else {
      // There is nothing to overlap, and a single buffer stays in the cache.
      Camera camera(player_, exposure_);
      media::Image frame(region_.size);
      while (const auto shot = next_frame()) {
        camera.shoot(shot->index, region_.origin, frame);
        file.write(frame.bytes());
        step_done();
      }
      player_.warn_if_transparent();
    }
    file.commit();
  }

  void write_numbered() {
    const auto path_of = [this](const Shot& shot) {
      return output_.numbered.with(timetable().number(shot.index));
    };
    compile();
    draw({.next =
              [&] {
                std::optional<Shot> shot = next_frame();
                while (shot && options_.skip_existing && std::filesystem::exists(path_of(*shot))) {
                  ++steps_done_;
                  shot = next_frame();
                }
                if (shot) check_not_replacing(facts_.files, path_of(*shot));
                return shot;
              },
          .accept =
              [&](const Shot& shot, media::Frame frame) {
                media::Stream one = stream();
                one.path = path_of(shot);
                return save_still(one, output_.format, std::move(frame));
              }});
  }

  void write_in_bands() {
    const auto encoder = media::banded_png_encoder(stream());
    const int rows = std::max(16, pixels_in_band / region_.size.width / 16 * 16);
    steps_ = (region_.size.height + rows - 1) / rows;
    compile();
    int top = 0;
    draw(
        {.next = [&]() -> std::optional<Shot> {
           const int height = std::min(rows, region_.size.height - top);
           if (height == 0) return std::nullopt;
           const Point origin{region_.origin.x,
                              region_.origin.y + std::exchange(top, top + height)};
           return Shot{.region = {origin, {region_.size.width, height}}};
         },
         .accept = [&](const Shot&, media::Frame band) { return encoder->accept(std::move(band)); },
         .largest_shot = {region_.size.width, rows}});
    encoder->finish();
  }

  void write_encoded() {
    const std::unique_ptr<media::Encoder> encoder = make_encoder();
    compile();
    if (!facts_.sequential) show_previews(*encoder);
    draw({.accept = [&](const Shot&, media::Frame frame) {
      return encoder->accept(std::move(frame));
    }});
    encoder->finish();
  }

  void show_previews(media::Encoder& encoder) {
    const int count = encoder.previews_wanted();
    if (count == 0) return;
    Camera camera(player_, exposure_);
    media::Image frame(region_.size, exposure_.pixels);
    for (int i = 1; i <= count; ++i) {
      camera.shoot(first_ + frames().value() * i / (count + 1), region_.origin, frame);
      encoder.preview(frame);
    }
  }

  void write_sound() {
    if (!facts_.sound_pass)
      throw Failure(Code::invalid_option,
                    "a .wav needs a sound pass (mainSound), and this input has none");
    const double seconds = options_.timing.duration.value_or(
        static_cast<double>(frames().value_or(0)) / timetable().fps);
    media::write_wav(options_.output, soundtrack().drawn, seconds,
                     options_.encoder.depth.value_or(16));
  }

  [[nodiscard]] media::Stream stream() const {
    return {.path = options_.output,
            .size = region_.size,
            .format = output_.pixels,
            .fps = timetable().fps,
            .frames = frames(),
            .opaque = facts_.opaque || (background_ && background_->alpha == 1),
            .options = options_.encoder,
            .threads = render_.threads,
            .monitor = render_.monitor,
            .times = timetable().times_from(first_)};
  }

  [[nodiscard]] std::unique_ptr<media::Encoder> make_encoder() const {
    if (output_.layout == Layout::still) return still_encoder(stream(), output_.format);
    if (output_.layout == Layout::sheet) {
      return sheet_encoder(
          stream(), output_.format,
          {.columns = options_.sheet_columns.value_or(output_.strip_frames.value_or(1)),
           .with_json = options_.sheet_columns.has_value(),
           .background = background_});
    }
    if (output_.container) return media::video_encoder(stream(), *output_.container, soundtrack());
    if (output_.format == Format::apng) return media::apng_encoder(stream());
    if (output_.format == Format::webp) return media::webp_encoder(stream());
    return media::gif_encoder(stream(), options_.background && options_.background->alpha == 0);
  }

  [[nodiscard]] media::Soundtrack soundtrack() const {
    return soundtrack_of(player_, transition_, timetable().at(first_).seconds);
  }

  const ExportOptions& options_;
  const Output& output_;
  render::Player& player_;
  render::Facts facts_;
  std::optional<Transition> transition_;
  const RenderOptions& render_;
  Region region_;
  std::optional<Color> background_;
  Exposure exposure_;

  // Indices in the timetable.
  std::int64_t first_ = 0;
  std::int64_t next_ = 0;
  std::optional<std::int64_t> end_;

  std::int64_t steps_ = 0;  ///< 0 where it is unknown.
  std::atomic<std::int64_t> steps_done_ = 0;
};

}  // namespace

void export_frames(const render::Graph& graph, const RenderOptions& render,
                   const render::Services& services, const ExportOptions& options) {
  const Output output = describe_output(options);
  RenderOptions arranged = render;
  std::optional<Transition> transition;
  if (const auto seconds = options.timing.transition)
    transition = arrange_transition(*seconds, arranged);
  const bool sheet = output.layout == Layout::sheet;
  render::Player player(graph, arranged, services,
                        sheet ? std::optional(sheet_cell) : std::nullopt);
  check_not_replacing(player.facts().files, options.output);
  player.run_on_threads([&] { Export(options, output, player, transition, render).run(); });
}

}  // namespace whorl::exporting
