#pragma once

#include <QAbstractButton>
#include <QGridLayout>
#include <QScrollArea>

#include "model/tasks.h"
#include "model/tutorials.h"
#include "ui/banner.h"
#include "whorl/effects.h"

namespace whorl::studio {

/// A button with a thumbnail, a title and a line about it.
class Card : public QAbstractButton {
 public:
  /// Where its parts are.
  struct Shape {
    QSize whole;
    QSize picture;  ///< At the top left.
    QPoint words;
  };

  Card(const QString& title, QString summary, const Shape& shape);

  [[nodiscard]] QSize picture_size() const { return shape_.picture; }

  /// Gives what the thumbnail shows. It is called on another thread.
  std::function<Result<Program>()> load;
  QImage thumbnail;
  bool is_drawn = false;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString summary_;
  Shape shape_;
};

/// One built-in effect. Its object's name is its input.
class EffectCard : public Card {
 public:
  explicit EffectCard(const Effect& effect);
};

/// What the window shows with no input: tutorials, effects, recent files and recovered work.
class Gallery : public QScrollArea {
 public:
  /// What it asks of the window.
  struct Requests {
    std::function<void(const QString&)> open;
    Callback ask_for_file;
    Callback ask_for_new;
    std::function<void(const Tutorial&)> start_tutorial;
  };

  explicit Gallery(const Requests& requests);

  void notify(const QString& text) { notice_->say(text); }

  static void note_recent(const QString& input);

 protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void list_recent();
  void offer_recovery();
  void draw_next_thumbnail();

  std::function<void(const QString&)> open_;
  Banner* notice_ = new Banner("gallery notice");
  Banner* recovery_ = new Banner("recovery");
  QWidget* page_ = new QWidget;
  QWidget* recent_ = new QWidget;
  QGridLayout* tutorial_grid_ = new QGridLayout;
  QGridLayout* effect_grid_ = new QGridLayout;
  std::vector<Card*> cards_;  ///< The tutorials', then the effects'.
  bool is_drawing_ = false;
  Tasks tasks_;
};

}  // namespace whorl::studio
