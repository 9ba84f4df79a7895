#pragma once

#include "model/session.h"

namespace whorl::studio {

/// The layers and buffers of a session, one of which may be chosen. Each change is an edit of the
/// scene's text. One that cannot be made is reported through Session::on_notice.
class Composer {
 public:
  /// What a new shader starts as.
  enum class Start : std::uint8_t { layer, filter, buffer };

  explicit Composer(Session& open_session);

  /// Follows a change in the documents.
  void sync();

  /// In drawing order, as the scene last had them without an error. A lone shader has none.
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  /// Each of these is null if there is none.
  [[nodiscard]] const Layer* find(const std::string& name) const;
  [[nodiscard]] const Layer* chosen() const { return find(chosen_); }
  /// The real_path of a layer's shader. Empty for an image.
  [[nodiscard]] QString source_of(const Layer& layer) const;
  /// With an empty name, it is the whole scene.
  void choose(const std::string& name);
  /// Chooses a layer that this file draws, if there is one.
  void choose_by_source(const QString& path);

  // These add a layer in front of the others, and choose it. A lone shader first becomes the back
  // layer of a new scene. That and a new file need a folder, so the input must then have a file.

  /// Returns its name, or nothing if it was not added.
  std::optional<std::string> add_new(Start start);
  /// `input` is a real_path. A file from outside the scene's folder is copied there, with the files
  /// that it names.
  void add_shader(const QString& input);
  /// `source` is a texture, as parse_texture_source reads it.
  void add_image(const std::string& source);

  // These work on the chosen layer.
  void duplicate();
  void remove();
  void rename(const std::string& name);
  /// Positive steps bring it to the front.
  void move_by(int steps);
  /// One of Layer::keys, or with no layer chosen one of the scene's. An empty value removes it.
  void set_key(const std::string& key, const std::string& value);

  /// `step` names it in the undo history. False if nothing was changed.
  bool change(const SceneChanges& changes, const QString& step);
  /// Gives a sampler a texture, or with an empty source takes it away.
  void set_channel(const std::string& sampler, const std::string& source);

  Session& session;
  std::function<void()> on_layers = [] {};
  std::function<void()> on_choice = [] {};

 private:
  [[nodiscard]] std::string scene_text() const;
  [[nodiscard]] QString folder() const;
  [[nodiscard]] bool is_editable() const;
  [[nodiscard]] std::optional<std::string> nearby(const std::string& source) const;
  [[nodiscard]] std::optional<QString> with_companions(const QString& input) const;
  void make_scene();
  bool add(Layer layer, const QString& step);
  bool apply(const Result<std::string>& text, const QString& step);
  [[nodiscard]] Document* provisional_file(const Layer& layer) const;
  std::string with_file_renamed(const std::string& text, const Layer& layer,
                                const std::string& name);
  void open_sources();

  std::optional<QByteArray> listed_;  ///< The text that `layers_` was last looked for in.
  std::vector<Layer> layers_;
  std::string chosen_;
};

/// One of Layer::keys, or `otherwise`.
std::string key_of(const Layer& layer, const std::string& key, const std::string& otherwise = "");

/// When a layer shows, in seconds.
struct LayerTimes {
  double start = 0;
  std::optional<double> end;
};

LayerTimes times_of(const Layer& layer);

}  // namespace whorl::studio
