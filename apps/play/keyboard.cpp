#include "apps/play/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cctype>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <utility>

#include "apps/output/output_file.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

constexpr int kCtrlC = 3;
constexpr int kCtrlD = 4;
constexpr int kDelete = 127;

bool key_is_waiting() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  return ::poll(&input, 1, 0) > 0;
}

int read_key() {
  unsigned char key = 0;
  return ::read(STDIN_FILENO, &key, 1) == 1 && key != kCtrlC && key != kCtrlD ? key : EOF;
}

// An arrow or a function key sends several bytes, and the last would pass for a letter.
void skip_escape_sequence() {
  while (key_is_waiting()) {
    const int key = read_key();
    if (key == EOF || key == '~' || (std::isalpha(key) != 0 && key != 'O')) return;
  }
}

// Echoes what it accepts.
std::optional<std::string> read_typed(bool number_wanted, bool& enter_is_due) {
  std::string typed;
  for (int key = read_key(); key != EOF; key = read_key()) {
    if (key == '\n' || key == '\r') {
      // Enter that comes with a key, as when a line is pasted, belongs to that key.
      if (!std::exchange(enter_is_due, false)) return typed;
    } else if (key == '\033') {
      skip_escape_sequence();
    } else if ((key == kDelete || key == '\b') && !typed.empty()) {
      typed.pop_back();
      print("\b \b");
    } else if (std::isgraph(key) != 0) {
      typed += static_cast<char>(key);
      print(typed.substr(typed.size() - 1));
      const bool whole = !number_wanted || std::isalpha(typed.front()) != 0 || typed == "?";
      enter_is_due = whole && key_is_waiting();
      if (whole) return typed;
    }
  }
  return std::nullopt;
}

}  // namespace

Keyboard::Keyboard() {
  termios mode{};
  if (::tcgetattr(STDIN_FILENO, &mode) != 0) return;
  restored_ = mode;
  mode.c_lflag &= ~(ICANON | ECHO | ISIG);
  mode.c_cc[VMIN] = 1;
  mode.c_cc[VTIME] = 0;
  ::tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

Keyboard::~Keyboard() {
  if (restored_) ::tcsetattr(STDIN_FILENO, TCSANOW, &*restored_);
}

std::string Keyboard::ask(const std::string& prompt, bool number_wanted) {
  print(prompt);
  std::optional<std::string> answer =
      restored_ ? read_typed(number_wanted, enter_is_due_) : next_word();
  print((answer && !restored_ ? excerpt(*answer) : "") + "\n");
  if (answer) boost::to_lower(*answer);
  if (!answer || answer == "q" || answer == "quit") throw Left();
  return *answer;
}

std::optional<std::string> Keyboard::next_word() {
  if (words_.empty()) {
    std::string line;
    if (!std::getline(std::cin, line)) return std::nullopt;
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    std::istringstream words(line);
    for (std::string word; words >> word;) words_.push_back(word);
    if (words_.empty()) return "";
  }
  std::string word = std::move(words_.front());
  words_.pop_front();
  return word;
}

}  // namespace pitboss
