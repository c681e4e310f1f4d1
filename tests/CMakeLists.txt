find_package(GTest REQUIRED)
include(GoogleTest)
# Independent implementations to compare with.
pkg_check_modules(XLSXWRITER REQUIRED IMPORTED_TARGET xlsxwriter)
find_path(RANDOM123_INCLUDE Random123/philox.h REQUIRED)

set(TUTTI_REFERENCE_DATA ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "Published models and the original programs' outputs; tests that need them skip without")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC tutti_internal)
target_compile_definitions(test_support PRIVATE
    REFERENCE_DATA="${TUTTI_REFERENCE_DATA}" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    PROGRAM="$<TARGET_FILE:tutti>" MPIEXEC="${MPIEXEC_EXECUTABLE}")

add_executable(rank_probe base/parallel/rank_probe.cpp)
target_link_libraries(rank_probe PRIVATE tutti_internal)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(tutti_tests ${test_sources})
add_dependencies(tutti_tests tutti rank_probe)
target_compile_definitions(tutti_tests PRIVATE RANK_PROBE="$<TARGET_FILE:rank_probe>")
target_include_directories(tutti_tests SYSTEM PRIVATE ${RANDOM123_INCLUDE})
# Tests spend their time in the libraries, and compile much faster unoptimised.
target_compile_options(tutti_tests PRIVATE -O0 -D_GLIBCXX_ASSERTIONS)
target_link_libraries(tutti_tests PRIVATE test_support GTest::gmock_main hwy::hwy HDF5::HDF5
                                          PkgConfig::XLSXWRITER)
gtest_discover_tests(tutti_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(tutti_benchmarks ${benchmark_sources})
add_dependencies(tutti_benchmarks tutti)
target_link_libraries(tutti_benchmarks PRIVATE test_support)

# Always compiled, so that it is kept up; only a sanitized build links it to libFuzzer.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets OBJECT ${fuzz_sources})
target_link_libraries(fuzz_targets PUBLIC test_support)
if(TUTTI_SANITIZE)
    add_executable(tutti_fuzz)
    target_link_libraries(tutti_fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()

add_library(install_example OBJECT install/final_level.cpp)
target_link_libraries(install_example PRIVATE tutti::tutti)

# Two types of one name link without complaint and then share their destructors. Compiling all
# headers together finds them.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp ${PROJECT_SOURCE_DIR}/src/*.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" headers ${headers})
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "@headers@" @ONLY)
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_include_directories(all_headers PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(all_headers PRIVATE -O0)
target_link_libraries(all_headers PRIVATE test_support HDF5::HDF5 PkgConfig::SBML simdjson::simdjson hwy::hwy
                                          pugixml::pugixml)

if(TUTTI_PYTHON)
    add_test(NAME python COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider
                                 ${CMAKE_CURRENT_SOURCE_DIR}/python)
    set_tests_properties(python PROPERTIES TIMEOUT 600 ENVIRONMENT
        "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1;TUTTI=$<TARGET_FILE:tutti>")
endif()
