#include "ui/texture_picker.h"

#include <QDir>
#include <QFileDialog>
#include <QScreen>

#include "model/strings.h"
#include "whorl/effects.h"

namespace whorl::studio {
namespace {

constexpr int picker_columns = 6;

}  // namespace

TexturePicker::TexturePicker(const QWidget& anchor, const Composer& composer,
                             Thumbnails& thumbnails, Request request)
    : QFrame(anchor.window(), Qt::Popup), thumbnails_(thumbnails), request_(std::move(request)) {
  setObjectName("textures");
  setAttribute(Qt::WA_DeleteOnClose);
  setStyleSheet(QString("#textures { background: %1; border: 1px solid %2 }")
                    .arg(theme::panel.name(), theme::bright.name()));
  column_->setContentsMargins(8, 4, 8, 8);
  add_buffers(composer);
  add_built_in();
  add_files(composer.session.workspace.main().folder());
  if (!request_.source.empty()) add_options();
  place_beside(anchor);
  show();
}

std::string TexturePicker::file() const {
  return parse_texture_source(request_.source).file.native();
}

TextureTile* TexturePicker::source_tile(const std::string& source) {
  auto* tile = new TextureTile(thumbnails_, source, Icon::picture);
  tile->setObjectName("pick " + tile->text());
  tile->setCheckable(true);
  tile->setChecked(source == file());
  connect(tile, &QAbstractButton::clicked, this, [this, source] {
    close();
    request_.on_pick(source + request_.source.substr(file().size()));
  });
  return tile;
}

TextureTile* TexturePicker::action_tile(const QString& text, Icon shape, const Callback& act) {
  auto* tile = new TextureTile(thumbnails_, "", shape);
  tile->setText(text);
  tile->setObjectName("pick " + text);
  // A dialog that `act` opens outlives this pop-up, so it starts from the window.
  connect(tile, &QAbstractButton::clicked, this, [this, act] {
    QTimer::singleShot(0, parentWidget(), act);
    close();
  });
  return tile;
}

void TexturePicker::add_section(const QString& title, const std::vector<TextureTile*>& tiles) {
  if (tiles.empty()) return;
  QLabel* label = panel_title(title);
  label->setIndent(4);
  label->setFixedHeight(26);
  auto* grid = new QGridLayout;
  for (int i = 0; i < std::ssize(tiles); ++i) {
    tiles[i]->setFixedSize(tiles[i]->sizeHint());
    grid->addWidget(tiles[i], i / picker_columns, i % picker_columns);
  }
  grid->setColumnStretch(picker_columns, 1);
  column_->addWidget(label);
  column_->addLayout(grid);
}

void TexturePicker::add_buffers(const Composer& composer) {
  std::vector<TextureTile*> tiles;
  for (const Layer& layer : composer.layers()) {
    if (layer.is_buffer) tiles.push_back(source_tile("@" + layer.name));
  }
  if (request_.offers_below) tiles.push_back(source_tile("@below"));
  if (request_.on_new_buffer)
    tiles.push_back(action_tile("New buffer", Icon::add, request_.on_new_buffer));
  add_section("Buffers", tiles);
}

void TexturePicker::add_built_in() {
  std::vector<TextureTile*> tiles;
  for (const Effect& effect : built_in_effects()) {
    if (effect.is_texture) tiles.push_back(source_tile("@" + effect.name));
  }
  tiles.push_back(source_tile("@keyboard"));
  add_section("Built in", tiles);
}

void TexturePicker::add_files(const QDir& folder) {
  QStringList paths;
  if (!file().empty() && !file().starts_with('@')) paths << qt(file());
  const QStringList pictures = {"*.png", "*.jpg", "*.jpeg", "*.webp", "*.exr", "*.svg"};
  for (const QString& name : folder.entryList(pictures, QDir::Files, QDir::Time)) {
    paths << folder.filePath(name);
  }
  paths.removeDuplicates();
  std::vector<TextureTile*> tiles;
  // The newest fill one row, with the two tiles after them.
  for (const QString& path : paths.mid(0, picker_columns - 2))
    tiles.push_back(source_tile(utf8(path)));
  tiles.push_back(action_tile(
      "A file…", Icon::folder, [window = parentWidget(), folder, pick = request_.on_pick] {
        const QString path =
            QFileDialog::getOpenFileName(window, "A picture, video or sound", folder.path());
        if (!path.isEmpty()) pick(utf8(path));
      }));
  if (request_.offers_none) {
    tiles.push_back(action_tile("Default", Icon::reset, [pick = request_.on_pick] { pick(""); }));
  }
  add_section("Files", tiles);
}

/// Options of which only one holds.
Choice* TexturePicker::option_choice(const QString& name, const QStringList& words) {
  const auto options = [this] {
    return qt(request_.source.substr(file().size())).remove(' ').split(',', Qt::SkipEmptyParts);
  };
  auto* choice =
      new Choice(name, QStringList("default") << words, [this, words, options](int index) {
        QStringList kept = options();
        kept.removeIf([&](const QString& word) { return words.contains(word); });
        if (index > 0) kept << words[index - 1];
        request_.source = utf8((QStringList(qt(file())) << kept).join(','));
        request_.on_pick(request_.source);
      });
  for (const QString& word : options()) {
    if (words.contains(word)) choice->setCurrentText(word);
  }
  return choice;
}

void TexturePicker::add_options() {
  column_->addLayout(
      row_of(nullptr,
             {dim_label("Filter"), option_choice("filter", {"nearest", "linear", "mipmap"}),
              dim_label("  Edges"), option_choice("edges", {"repeat", "clamp", "mirror"}),
              dim_label("  Rows"), option_choice("rows", {"flip", "noflip"}), nullptr},
             {4, 8, 4, 0}));
}

/// Above it if there is room in the window, and otherwise below.
void TexturePicker::place_beside(const QWidget& anchor) {
  adjustSize();
  const QRect room = parentWidget()->geometry() & screen()->availableGeometry();
  const QPoint corner = anchor.mapToGlobal(QPoint());
  const int above = corner.y() - height() - 4;
  const int y = above >= room.top() ? above : corner.y() + anchor.height() + 4;
  move(std::max(std::min(corner.x(), room.right() - width()), room.left()),
       std::max(std::min(y, room.bottom() - height()), room.top()));
}

}  // namespace whorl::studio
