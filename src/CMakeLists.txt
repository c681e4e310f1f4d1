# One library for each folder. USES are exposed in its headers; HIDES stay in its source files.
function(tutti_module name)
    cmake_parse_arguments(MODULE "" "" "USES;HIDES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(tutti_${name} STATIC ${sources})
    add_library(tutti::${name} ALIAS tutti_${name})
    set_target_properties(tutti_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY TUTTI_MODULES tutti_${name})
    target_compile_features(tutti_${name} PUBLIC cxx_std_20)
    target_include_directories(tutti_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                             PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(tutti_${name} PUBLIC ${MODULE_USES} PRIVATE ${MODULE_HIDES} fmt::fmt)
endfunction()

# What only the build needs; cmake/dependencies.cmake has the rest.
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

# A module uses only those above it.
tutti_module(core HIDES ICU::uc)
tutti_module(table USES tutti::core
             HIDES LibArchive::LibArchive pugixml::pugixml ICU::uc)
tutti_module(parallel USES tutti::core Boost::serialization
             HIDES MPI::MPI_CXX OpenMP::OpenMP_CXX Threads::Threads PkgConfig::ZSTD PkgConfig::XXHASH)
# The store tells builds apart by this.
target_link_options(tutti_parallel PUBLIC LINKER:--build-id)
tutti_module(statistics USES tutti::core HIDES Boost::headers)
tutti_module(graph USES tutti::core)

tutti_module(model USES tutti::graph)
tutti_module(bltl USES tutti::model)
tutti_module(knowledge USES tutti::core HIDES PkgConfig::XXHASH OpenSSL::Crypto ICU::uc)

tutti_module(engine USES tutti::model tutti::bltl tutti::statistics tutti::parallel HIDES hwy::hwy)
# Vectors of unknown size cannot be members of a struct, so Arm uses NEON.
target_compile_definitions(tutti_engine PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
tutti_module(extend USES tutti::engine tutti::knowledge)

tutti_module(reader USES tutti::knowledge HIDES ICU::uc)
# The grammar and the weights are copied into the program.
set(reader_data ${CMAKE_CURRENT_SOURCE_DIR}/reader/data)
file(GLOB reader_data_files ${reader_data}/*)
set_source_files_properties(reader/built_in.cpp PROPERTIES
    COMPILE_DEFINITIONS READER_DATA="${reader_data}" OBJECT_DEPENDS "${reader_data_files}")

tutti_module(assembly USES tutti::knowledge tutti::parallel
             HIDES Boost::headers $<BUILD_INTERFACE:Eigen3::Eigen>)
tutti_module(mining USES tutti::parallel)
tutti_module(discovery USES tutti::knowledge tutti::parallel tutti::statistics HIDES BLAS::BLAS)
target_compile_options(tutti_discovery PRIVATE -fopenmp-simd -fno-math-errno)
# Without the instruction, which every x86 processor since 2008 has, counting bits is a call.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(tutti_mining PRIVATE -mpopcnt)
    target_compile_options(tutti_discovery PRIVATE -mpopcnt)
endif()

tutti_module(formats USES tutti::table tutti::bltl tutti::knowledge tutti::mining tutti::assembly
                          tutti::reader tutti::discovery
             HIDES PkgConfig::SBML pugixml::pugixml simdjson::simdjson Boost::headers)
tutti_module(results USES tutti::table tutti::extend tutti::mining tutti::assembly tutti::discovery
             HIDES HDF5::HDF5 OpenSSL::Crypto PkgConfig::XXHASH)

tutti_module(report USES tutti::results HIDES pugixml::pugixml PkgConfig::GRAPHVIZ ${GRAPHVIZ_DOT_LAYOUT})
file(READ report/assets/report.css REPORT_CSS)
file(READ report/assets/report.js REPORT_JS)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/assets/report.css report/assets/report.js)
configure_file(report/assets/assets.hpp.in generated/report/assets.hpp @ONLY)
target_include_directories(tutti_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(tutti ${cli_sources})
set_target_properties(tutti PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tutti PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tutti PRIVATE TUTTI_VERSION="${PROJECT_VERSION}")
target_link_libraries(tutti PRIVATE tutti::formats tutti::report
                                    tomlplusplus::tomlplusplus CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)

file(GLOB trainer_sources CONFIGURE_DEPENDS trainer/*.cpp)
add_executable(tutti-train ${trainer_sources})
set_target_properties(tutti-train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tutti-train PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tutti-train PRIVATE tutti::formats fmt::fmt)
