#include "ui/application.h"

#include <malloc.h>

#include <QApplication>
#include <QSettings>
#include <clocale>
#include <utility>

#include "console.h"
#include "model/strings.h"
#include "studio_options.h"
#include "ui/window.h"
#include "values.h"

namespace whorl::studio {
namespace {

int refuse(const QString& message) {
  cli::print_error(utf8(message));
  return cli::exit_failed;
}

/// Sorts the options into those that the window's controls take over, and those that always hold.
Startup startup_of(const cli::StudioRequest& request) {
  Startup startup = {.load = request.settings.load, .render = request.settings.render};
  startup.load.stand_ins = true;
  startup.size = std::exchange(startup.render.size, {});
  startup.values = std::exchange(startup.render.values, {});
  startup.render.textures.clear();
  startup.render.monitor = startup.load.monitor = {};
  for (const cli::GivenOption& option : request.given) {
    if (option.id == OptionId::textures) {
      const auto [name, source] = cli::read_assignment(option.value.value(), "NAME=SOURCE");
      startup.textures[name] = source;
    } else if (option.id != OptionId::size && option.id != OptionId::values &&
               option.id != OptionId::backend) {
      startup.words << qt(option.word());
    }
  }
  return startup;
}

bool has_display() {
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                             [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

int run_window(const QString& input, const Startup& startup, char** words) {
  if (const ErrorText error_text =
          input.isEmpty() ? ErrorText() : Workspace::refusal(real_path(input))) {
    return refuse(*error_text);
  }
  if (!has_display()) {
    return refuse("the studio needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set");
  }
  // Qt would take some of the options for its own, so it sees only the program's name.
  int only_name = 1;
  const QApplication application(only_name, words);
  prepare_application();
  {
    Window window(startup);
    if (!input.isEmpty()) window.open(input);
    window.show();
    QApplication::exec();
  }
  QSettings().sync();
  // Code generation that has begun cannot be stopped, and nobody wants its result.
  std::_Exit(0);
}

}  // namespace

void prepare_application() {
  // Each frame is a new image. Fresh pages from the system would cost more than a light shader
  // does.
  ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 64 << 20);
  // Qt takes up the user's locale, in which the library's dependencies might read 0,5 for 0.5.
  std::setlocale(LC_NUMERIC, "C");
  QLocale::setDefault(QLocale::c());
  QApplication::setOrganizationName("whorl");
  QApplication::setApplicationName("whorl-studio");
  QApplication::setApplicationDisplayName("Whorl Studio");
  QApplication::setDesktopFileName("whorl-studio");
  QApplication::setWindowIcon(icon(Icon::whorl, theme::accent).pixmap(128, 128));
  theme::apply();
}

int run_studio(int count, char** words) {
  cli::StudioRequest request;
  cli::Command command = cli::describe_studio(request);
  command.run = [&] { return run_window(qt(request.input), startup_of(request), words); };
  return cli::run_program(command, count, words);
}

}  // namespace whorl::studio
