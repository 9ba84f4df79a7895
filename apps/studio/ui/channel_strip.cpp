#include "ui/channel_strip.h"

#include <QPointer>
#include <algorithm>

#include "model/strings.h"
#include "ui/texture_picker.h"

namespace whorl::studio {

ChannelStrip::ChannelStrip(Composer& composer, Thumbnails& thumbnails)
    : composer_(composer), thumbnails_(thumbnails) {
  setObjectName("channels");
  auto* content = new QWidget;
  row_ = row_of(content, {nullptr}, {8, 0, 8, 0}, 2);
  setWidget(content);
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFixedHeight(60);
  hide();
}

void ChannelStrip::sync() {
  // A scene has no channels of its own.
  const bool is_scene = composer_.chosen() == nullptr && !composer_.layers().empty();
  std::vector<Channel> channels =
      is_scene ? std::vector<Channel>() : channels_of(composer_, composer_.chosen());
  if (channels == channels_) return;
  channels_ = std::move(channels);
  for (TextureTile* tile : std::exchange(tiles_, {})) {
    row_->removeWidget(tile);
    tile->hide();
    tile->deleteLater();
  }
  for (const Channel& channel : channels_) {
    auto* tile = new TextureTile(thumbnails_, channel.source, Icon::add, channel.title);
    tile->setObjectName(qt(channel.sampler));
    if (channel.source.empty()) tile->setText(channel.is_read ? "Choose…" : "Not used");
    tile->setToolTip(plain_tip(qt(channel.source) + (channel.source.empty() ? "" : "\n") +
                               "Click to choose a texture, or drop a file here"));
    tile->setMinimumWidth(124);
    tile->setMaximumSize(tile->sizeHint());
    connect(tile, &QAbstractButton::clicked, this,
            [this, tile, channel] { open_picker(*tile, channel); });
    row_->insertWidget(row_->count() - 1, tiles_.emplace_back(tile), 1);
  }
  setVisible(!channels_.empty());
}

void ChannelStrip::open_picker(const QWidget& tile, const Channel& channel) {
  const Layer* layer = composer_.chosen();
  const QPointer alive(this);
  new TexturePicker(
      tile, composer_, thumbnails_,
      {.source = channel.source,
       .offers_below = layer != nullptr && !layer->is_buffer,
       .offers_none = !channel.source.empty() && (layer == nullptr || !layer->is_image),
       .on_pick =
           [alive, sampler = channel.sampler](const std::string& source) {
             if (alive) alive->composer_.set_channel(sampler, source);
           },
       .on_new_buffer =
           [alive, sampler = channel.sampler] {
             if (alive) alive->read_new_buffer(sampler);
           }});
}

void ChannelStrip::read_new_buffer(std::string sampler) {
  const bool was_scene = composer_.session.workspace.main().is_scene();
  const std::optional<std::string> buffer = add_buffer();
  if (!buffer) return;
  // A lone shader has become the one layer of a scene.
  if (!was_scene) sampler.insert(0, composer_.layers().back().name + ".");
  composer_.set_channel(sampler, "@" + *buffer);
  composer_.session.history().name_step("add a buffer");
}

void ChannelStrip::drop_texture(const QString& file, const QWidget* target) {
  const auto tile = std::ranges::find(tiles_, target);
  if (tile != tiles_.end())
    return composer_.set_channel(Channel(channels_[tile - tiles_.begin()]).sampler, utf8(file));
  const auto readers = [this](const Layer* layer) {
    std::vector<Channel> all = channels_of(composer_, layer);
    std::erase_if(all, [](const Channel& channel) { return !channel.is_read; });
    return all;
  };
  std::vector<Channel> channels = readers(composer_.chosen());
  if (channels.empty()) channels = readers(nullptr);
  if (channels.empty()) channels = channels_;
  if (channels.empty()) {
    return composer_.session.on_notice(
        "This shader reads no texture. Declare one, such as "
        "uniform sampler2D image; and drop the file again.");
  }
  // An empty channel comes first, so that several files fill several channels.
  const auto empty = std::ranges::find(channels, "", &Channel::source);
  composer_.set_channel((empty != channels.end() ? *empty : channels.front()).sampler, utf8(file));
}

}  // namespace whorl::studio
