#include "core/game/chart_writer.hpp"

#include <gtest/gtest.h>

#include "tests/support/charts.hpp"

namespace pitboss {
namespace {

TEST(ChartWriter, WritesEachPublishedChartByteForByte) {
  for (const char* name :
       {"1deck_h17", "1deck_s17", "2deck_h17", "2deck_s17", "4to8deck_h17", "4to8deck_s17"}) {
    EXPECT_EQ(to_csv(test::published_chart(name)), test::published_chart_text(name)) << name;
  }
}

}  // namespace
}  // namespace pitboss
