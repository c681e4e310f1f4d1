cmake_minimum_required(VERSION 3.25)
# C is enabled for FindHDF5, which probes the C library.
project(tutti VERSION 0.1.0 LANGUAGES C CXX)

option(TUTTI_TESTS "Build the tests and benchmarks" ON)
option(TUTTI_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Fused multiply-adds would let rounding, and so a decision, depend on the processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                    $<$<BOOL:${TUTTI_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # raised falsely inside std::string (GCC bug 105329)
endif()

include(cmake/dependencies.cmake)
add_subdirectory(src)

if(TUTTI_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
