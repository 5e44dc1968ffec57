cmake_minimum_required(VERSION 3.22)
project(house_edge LANGUAGES CXX)

find_package(pitboss 0.2 REQUIRED)

add_executable(house_edge main.cpp)
target_link_libraries(house_edge PRIVATE pitboss::search)
