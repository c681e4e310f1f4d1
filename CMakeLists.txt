cmake_minimum_required(VERSION 3.25)
# C is enabled for FindHDF5, which probes the C library.
project(tutti VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Turns the biomedical literature into checked, executable models")

option(TUTTI_TESTS "Build the tests and benchmarks" OFF)
option(TUTTI_PYTHON "Build the Python package" OFF)
option(TUTTI_UNITY "Compile the files of each folder together" ON)
option(TUTTI_SANITIZE "Build with clang's address and undefined-behaviour sanitizers, for fuzzing too" OFF)
option(TUTTI_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The library also goes into Python's module. With its symbols hidden, that costs no speed.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With relative paths, checkouts in different folders share their objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# Fused multiply-adds would let rounding, and so a decision, depend on the processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                    $<$<BOOL:${TUTTI_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # raised falsely inside std::string (GCC bug 105329)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND TUTTI_UNITY)
    add_compile_options(-Wno-shadow -Wshadow=local)  # a file may hide another's private names
endif()

if(TUTTI_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()

# A site's own MPI, or a conda environment, is not on the loader's path.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
include(cmake/dependencies.cmake)
add_subdirectory(src)
include(cmake/install.cmake)
if(TUTTI_PYTHON)
    add_subdirectory(python)
endif()

if(TUTTI_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
