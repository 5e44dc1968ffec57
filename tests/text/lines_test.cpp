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

TEST(Lines, RefuseUtf16) {
  using namespace std::string_view_literals;
  EXPECT_THAT([] { split_lines("\xFF\xFEh\0i\0"sv, "wide.csv"); },
              testing::ThrowsMessage<InputError>(testing::MatchesRegex("wide.csv: .*as UTF-8.*")));
}

}  // namespace
}  // namespace pitboss
