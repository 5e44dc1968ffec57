#include "core/text/lines.hpp"

#include <gmock/gmock.h>

#include "core/input_error.hpp"

namespace pitboss {
namespace {

using testing::ElementsAre;

TEST(Lines, EndAtLfCrlfOrCr) {
  EXPECT_THAT(split_lines("a\nb\r\nc\rd", "f"), ElementsAre("a", "b", "c", "d"));
  EXPECT_THAT(split_lines("a\r\n\r\n\n\rb\n", "f"), ElementsAre("a", "", "", "", "b"));
  EXPECT_THAT(split_lines("", "f"), ElementsAre());
}

TEST(Lines, DropAByteOrderMark) { EXPECT_THAT(split_lines("\uFEFFa", "f"), ElementsAre("a")); }

TEST(Lines, AnExcerptIsShortAndCannotDriveATerminal) {
  EXPECT_EQ(excerpt("\x1b[2J\tx"), "\\x1b[2J\tx");
  EXPECT_EQ(excerpt(std::string(100, 'a')), std::string(100, 'a'));
  EXPECT_EQ(excerpt(std::string(99, 'a') + "\u20ACb"), std::string(99, 'a') + "\u20AC...");
  EXPECT_EQ(excerpt(std::string(5000, '\x80')).size(), 106U);
}

TEST(Lines, RefuseUtf16) {
  using namespace std::string_view_literals;
  EXPECT_THAT([] { split_lines("\xFF\xFEh\0i\0"sv, "wide.csv"); },
              testing::ThrowsMessage<InputError>(testing::MatchesRegex("wide.csv: .*as UTF-8.*")));
}

}  // namespace
}  // namespace pitboss
