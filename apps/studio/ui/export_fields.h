#pragma once

#include <vector>

#include "model/export_job.h"
#include "ui/form.h"

namespace whorl::studio {

/// A control for one option of `whorl render`. Its name is the option's, without the dashes.
struct OptionField {
  QString option;
  QString example;  ///< A value that suits any format that takes the option.
  std::optional<OptionId> id;
  QWidget* control = nullptr;  ///< A text field, a check box or a menu.
  QWidget* line = nullptr;     ///< What the form holds: the control, perhaps with a button.

  /// As ExportChoices::options takes it. Empty if the option is left to its default.
  [[nodiscard]] QString word() const;
};

/// Adds the controls for time, sheets, pixel art and quality, under their headings. The first of
/// them follow the form's last heading.
std::vector<OptionField> add_option_fields(Form& form);

/// Shows only the fields, and the items of their menus, that the library takes for this output.
void suit_option_fields(const std::vector<OptionField>& fields, Form& form, const QString& output,
                        bool is_sheet);

}  // namespace whorl::studio
