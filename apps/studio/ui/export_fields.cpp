#include "ui/export_fields.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QListView>

namespace whorl::studio {
namespace {

class FieldMaker {
 public:
  explicit FieldMaker(Form& form) : form_(form) {}

  void text(const char* title, OptionField field, const char* placeholder, const char* tip) {
    QLineEdit* control = text_field(field.option.mid(2));
    control->setPlaceholderText(placeholder);
    add(title, std::move(field), control, tip);
  }

  void box(const char* title, OptionField field, const char* tip) {
    auto* control = new QCheckBox;
    control->setObjectName(field.option.mid(2));
    add(title, std::move(field), control, tip);
  }

  /// Each item has a label and a word. The first is the default, and has no word.
  void menu(const char* title, OptionField field,
            std::initializer_list<std::pair<const char*, const char*>> items, const char* tip) {
    auto* control = new Choice(field.option.mid(2), {}, [](int) {});
    for (const auto& [label, word] : items) control->addItem(label, word);
    add(title, std::move(field), control, tip);
  }

  void palette() {
    QLineEdit* control = text_field("palette");
    control->setPlaceholderText("A number of colours, or a file");
    control->setAccessibleName("Palette");
    QPushButton* browse = text_button("Choose…", [&form = form_, control] {
      const QString file = QFileDialog::getOpenFileName(
          &form, "Palette", {}, "Palettes and pictures (*.gpl *.hex *.png *.gif);;All files (*)");
      if (file.isEmpty()) return;
      fill_in(*control, file);
      form.on_edit();
    });
    browse->setObjectName("choose palette");
    auto* line = new QWidget;
    row_of(line, {control, browse});
    fields.push_back({"--palette", "8", OptionId::palette, control, line});
    form_.add("Palette", line,
              "The best so many colours, up to 256, or those of a picture, a .gpl or a .hex file",
              Form::Width::whole);
  }

  std::vector<OptionField> fields;

 private:
  void add(const char* title, OptionField field, QWidget* control, const char* tip) {
    field.control = field.line = control;
    fields.push_back(std::move(field));
    form_.add(title, control, tip);
  }

  Form& form_;
};

void add_time_fields(FieldMaker& add) {
  add.text("Time, s", {"--time", "1", OptionId::time}, "0", "Of the first frame, in seconds");
  // The clock under the picture has the option's name.
  add.fields.back().control->setObjectName("start");
  add.text("Length, s", {"--duration", "1", OptionId::duration}, "", "In seconds");
  add.text("Frames a second", {"--fps", "30", OptionId::fps}, "30", "Such as 12 or 30000/1001");
  add.text("Crossfade, s", {"--crossfade", "1", OptionId::crossfade}, "None",
           "Blends the end into the start for so many seconds, so that anything loops");
}

void add_sheet_fields(FieldMaker& add) {
  add.text("Frames", {"--frames", "2", OptionId::frames}, "Automatic",
           "Spreads exactly this many frames over the length");
  add.text("Columns", {"--sheet", "4", OptionId::sheet_columns}, "4", "How many cells a row has");
  add.text("Padding", {"--padding", "1", OptionId::padding}, "0",
           "Repeats each cell's edge for so many pixels, so that no seam shows in a game");
  add.box("Trim", {"--trim", "", OptionId::trim},
          "Cuts off the border that is transparent in every frame");
}

void add_pixel_art_fields(FieldMaker& add) {
  add.text("Scale", {"--scale", "2", OptionId::scale}, "1",
           "Enlarges the finished frame, each pixel to so many across and down");
  add.box("Hard alpha", {"--hard-alpha"}, "Makes each pixel opaque or wholly transparent");
  add.palette();
}

void add_quality_fields(FieldMaker& add) {
  add.text("Quality", {"--quality", "80", OptionId::quality}, "Automatic", "From 1 to 100");
  add.text("Largest file", {"--max-bytes", "1MB", OptionId::max_bytes}, "Such as 1 MB",
           "Writes the best file that is no larger");
  add.menu("Anti-aliasing", {"--aa", "", OptionId::antialias},
           {{"Off", ""},
            {"2 × 2", "--aa=2"},
            {"3 × 3", "--aa=3"},
            {"4 × 4", "--aa=4"},
            {"8 × 8", "--aa=8"}},
           "How many samples are averaged in each pixel");
  add.text("Motion blur", {"--motion-blur", "2", OptionId::motion_blur}, "Off",
           "How many moments are averaged in each frame");
  add.menu("Dither", {"--dither"}, {{"Automatic", ""}, {"On", "--dither"}, {"Off", "--no-dither"}},
           "Hides bands, or mixes a palette's colours. Left to itself, only GIF is dithered.");
  add.menu("Bits a channel", {"--depth", "", OptionId::depth},
           {{"Automatic", ""},
            {"8", "--depth=8"},
            {"10", "--depth=10"},
            {"16", "--depth=16"},
            {"32", "--depth=32"}},
           "More bits keep slow gradients smooth");
  add.menu("Codec", {"--codec", "", OptionId::codec},
           {{"Automatic", ""},
            {"H.264", "--codec=h264"},
            {"H.265", "--codec=h265"},
            {"AV1", "--codec=av1"},
            {"VP9", "--codec=vp9"},
            {"ProRes", "--codec=prores"},
            {"PNG", "--codec=png"}},
           "VP9, ProRes and PNG keep transparency");
}

/// Returns whether more than one choice is left, besides the default.
bool suit_menu(QComboBox& menu, const std::function<bool(const QString&)>& is_taken) {
  int left = 0;
  for (int i = 1; i < menu.count(); ++i) {
    const bool suits = is_taken(menu.itemData(i).toString());
    qobject_cast<QListView*>(menu.view())->setRowHidden(i, !suits);
    // This role holds the item's flags, which keep the arrow keys off it.
    menu.setItemData(i, suits ? QVariant() : QVariant(0), Qt::UserRole - 1);
    if (!suits && menu.currentIndex() == i) menu.setCurrentIndex(0);
    left += suits ? 1 : 0;
  }
  return left > 1;
}

}  // namespace

QString OptionField::word() const {
  if (const auto* box = qobject_cast<QCheckBox*>(control)) return box->isChecked() ? option : "";
  if (const auto* menu = qobject_cast<QComboBox*>(control)) return menu->currentData().toString();
  const auto& field = dynamic_cast<QLineEdit&>(*control);
  QString text = field.text().trimmed();
  if (text.isEmpty()) return "";
  if (id == OptionId::palette) {
    bool is_count = false;
    text.toInt(&is_count);
    if (!is_count) text = typed_path(field);
  } else if (id == OptionId::time || id == OptionId::duration || id == OptionId::fps ||
             id == OptionId::crossfade) {
    text.replace(',', '.');
  }
  return option + '=' + text;
}

std::vector<OptionField> add_option_fields(Form& form) {
  FieldMaker add(form);
  add.text("Background", {"--background", "red", OptionId::background}, "None",
           "What shows through: a colour such as black or #203040");
  add_time_fields(add);
  form.add_heading("Sheet");
  add_sheet_fields(add);
  form.add_heading("Pixel art");
  add_pixel_art_fields(add);
  form.add_heading("Quality and file size");
  add_quality_fields(add);
  return add.fields;
}

void suit_option_fields(const std::vector<OptionField>& fields, Form& form, const QString& output,
                        bool is_sheet) {
  const auto is_taken = [&](const QString& word) {
    return suits_output(QStringList(is_sheet ? 1 : 0, "--sheet=1") << word, output);
  };
  for (const OptionField& field : fields) {
    auto* menu = qobject_cast<QComboBox*>(field.control);
    const QString example = field.option + (field.example.isEmpty() ? "" : '=' + field.example);
    form.set_shown(field.line, menu != nullptr ? suit_menu(*menu, is_taken) : is_taken(example));
  }
}

}  // namespace whorl::studio
