// Answers to prompts: single keys from a terminal, or words from a pipe.
#pragma once

#include <termios.h>

#include <deque>
#include <optional>
#include <string>

namespace pitboss {

class Keyboard {
 public:
  // Thrown at the end of input, and for Ctrl-C, Ctrl-D and "q".
  struct Left {};

  // Takes over the terminal, if standard input is one, until it is destroyed.
  Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard();

  // Prints the prompt, and gives the answer in lower case; empty for a bare Enter. On a terminal a
  // key answers at once, unless it begins a number and one is wanted.
  std::string ask(const std::string& prompt, bool number_wanted = false);

 private:
  std::optional<std::string> next_word();

  std::optional<termios> restored_;
  bool enter_is_due_ = false;
  std::deque<std::string> words_;
};

}  // namespace pitboss
