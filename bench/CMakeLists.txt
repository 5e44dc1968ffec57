find_package(benchmark REQUIRED)

add_executable(pitboss_bench benchmarks.cpp hints.cpp)
target_link_libraries(pitboss_bench PRIVATE pitboss_search benchmark::benchmark fmt::fmt)
