#pragma once

#include <QListWidget>

#include "ui/layer_actions.h"

namespace whorl::studio {

/// The list of a scene's layers, the front one first, and then of its buffers.
class LayerPanel : public QWidget {
 public:
  LayerPanel(Composer& composer, Thumbnails& thumbnails, LayerActions& commands);

  /// Follows any change in the session.
  void sync();
  /// Opens a field over the chosen layer's name.
  void start_renaming();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// What a row shows. The first is the scene's, and has no name.
  struct Row {
    std::string name;
    QString detail;
    bool is_buffer = false;
    bool is_seen = true;

    bool operator==(const Row&) const = default;
  };

  [[nodiscard]] std::vector<Row> wanted_rows() const;
  void add_row(const Row& row);
  void finish_renaming();
  /// The row that the one being dragged would take the place of.
  [[nodiscard]] int row_for(QPoint point) const;
  bool follow_pointer(const QMouseEvent& event);

  Composer& composer_;
  Thumbnails& thumbnails_;
  LayerActions& commands_;
  std::vector<Row> rows_;
  QListWidget* list_ = new QListWidget;
  QToolButton* duplicate_;
  QToolButton* remove_;
  QLineEdit* name_ = text_field("layer name");
  QWidget* drop_line_ = new QWidget(list_->viewport());
};

}  // namespace whorl::studio
