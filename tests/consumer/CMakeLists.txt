# A game's project, which `cargo xtask test-dist` builds outside the checkout against the unpacked archive.
cmake_minimum_required(VERSION 3.16)
project(consumer CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(wendway 0.2 REQUIRED)

add_executable(with_shared wrapper.cpp)
target_link_libraries(with_shared wendway::wendway)
add_executable(with_static wrapper.cpp)
target_link_libraries(with_static wendway::static)
