# Another project that uses the installed library; scripts/test-install.sh builds it.
cmake_minimum_required(VERSION 3.25)
project(uses_tutti CXX)

find_package(tutti 0.1 REQUIRED)
add_executable(final_level final_level.cpp)
target_link_libraries(final_level PRIVATE tutti::tutti)
