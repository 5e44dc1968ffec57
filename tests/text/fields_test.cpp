#include "core/text/fields.hpp"

#include <gmock/gmock.h>

namespace pitboss {
namespace {

using testing::ElementsAre;

TEST(Fields, LoseTheirQuotesAndSpaces) {
  EXPECT_THAT(split_fields(R"( "A, 7" , S,,H,)", ","), ElementsAre("A, 7", "S", "", "H", ""));
}

TEST(Fields, EndOnlyAtTheGivenSeparators) {
  EXPECT_THAT(split_fields("A,7;S\tH", ";"), ElementsAre("A,7", "S\tH"));
  EXPECT_THAT(split_fields("A,7;S\tH", kFieldSeparators), ElementsAre("A", "7", "S", "H"));
}

TEST(Fields, KeepBackslashesAndUnclosedQuotes) {
  EXPECT_THAT(split_fields(R"(you\dealer,"2,3)", ","), ElementsAre(R"(you\dealer)", "\"2", "3"));
}

}  // namespace
}  // namespace pitboss
