add_library(pitboss_core STATIC
  game/chart.cpp
)
target_include_directories(pitboss_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pitboss_core PRIVATE Boost::headers fmt::fmt)
