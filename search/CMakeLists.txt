add_library(pitboss_search STATIC
  driver.cpp
  grid.cpp
  ranking.cpp
  space.cpp
  workers.cpp
  workloads.cpp
)
target_link_libraries(pitboss_search PUBLIC pitboss_core PRIVATE TBB::tbb)
