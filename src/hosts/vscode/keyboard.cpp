#include "hosts/vscode/keyboard.h"

#include <fmt/core.h>

#include "hosts/candidate.h"

namespace whorl::hosts {

std::vector<Builtin> keyboard_builtins() {
  std::vector<Builtin> builtins = {{"iKeyboard", "uniform sampler2D iKeyboard;"}};
  int row = 0;
  for (const char* state : {"Down", "Pressed", "Toggled", "Released"}) {
    builtins.push_back(
        {fmt::format("isKey{}", state),
         fmt::format("bool isKey{}(int key) {{ return texelFetch(iKeyboard, ivec2(key, {}), 0).r > "
                     "0.0; }}",
                     state, row++)});
  }
  // JavaScript's key codes, in runs.
  const auto add = [&](int code, Words names) {
    for (const std::string_view name : names) {
      builtins.push_back(
          {fmt::format("Key_{}", name), fmt::format("const int Key_{} = {};", name, code++)});
    }
  };
  add(8, {"Backspace", "Tab"});
  add(13, {"Enter"});
  add(16, {"Shift", "Ctrl", "Alt", "Pause", "Caps"});
  add(27, {"Escape"});
  add(32, {"Space", "PageUp", "PageDown", "End", "Home", "LeftArrow", "UpArrow", "RightArrow",
           "DownArrow"});
  add(45, {"Insert", "Delete"});
  add(91, {"LeftWindow", "RightWindow", "Select"});
  add(106, {"NumpadMultiply", "NumpadAdd"});
  add(109, {"NumpadSubtract", "NumpadPeriod", "NumpadDivide"});
  add(144, {"NumLock", "ScrollLock"});
  add(186, {"SemiColon", "Equal", "Comma", "Dash", "Period", "ForwardSlash", "GraveAccent"});
  add(219, {"OpenBracket", "BackSlash", "CloseBraket", "SingleQuote"});
  for (char key = 'A'; key <= 'Z'; ++key) add(key, {std::string(1, key)});
  for (int i = 0; i < 10; ++i) add('0' + i, {std::to_string(i)});
  for (int i = 0; i < 10; ++i) add(96 + i, {fmt::format("Numpad{}", i)});
  for (int i = 1; i <= 12; ++i) add(111 + i, {fmt::format("F{}", i)});
  return builtins;
}

}  // namespace whorl::hosts
