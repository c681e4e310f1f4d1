# One library for each folder. USES are exposed in its headers; HIDES stay in its source files.
function(tutti_module name)
    cmake_parse_arguments(MODULE "" "" "USES;HIDES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(tutti_${name} STATIC ${sources})
    add_library(tutti::${name} ALIAS tutti_${name})
    set_target_properties(tutti_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY TUTTI_MODULES tutti_${name})
    target_compile_features(tutti_${name} PUBLIC cxx_std_20)
    target_include_directories(tutti_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                             PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(tutti_${name} PUBLIC ${MODULE_USES} PRIVATE ${MODULE_HIDES} fmt::fmt)
endfunction()

# A module uses only those above it.
tutti_module(core HIDES ICU::uc)
tutti_module(table USES tutti::core
             HIDES LibArchive::LibArchive pugixml::pugixml ICU::uc)
tutti_module(parallel USES tutti::core Boost::serialization
             HIDES MPI::MPI_CXX OpenMP::OpenMP_CXX Threads::Threads PkgConfig::ZSTD PkgConfig::XXHASH)
tutti_module(statistics USES tutti::core HIDES Boost::headers)
tutti_module(graph USES tutti::core HIDES PkgConfig::IGRAPH)

tutti_module(model USES tutti::graph)
tutti_module(bltl USES tutti::model)
tutti_module(knowledge USES tutti::core)

tutti_module(engine USES tutti::model tutti::bltl tutti::statistics tutti::parallel HIDES hwy::hwy)
# Vectors of unknown size cannot be members of a struct, so Arm uses NEON.
target_compile_definitions(tutti_engine PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
tutti_module(extend USES tutti::engine tutti::knowledge)

tutti_module(formats USES tutti::table tutti::bltl tutti::knowledge
             HIDES PkgConfig::SBML pugixml::pugixml)
tutti_module(results USES tutti::table tutti::extend HIDES HDF5::HDF5 OpenSSL::Crypto)
tutti_module(report USES tutti::results HIDES pugixml::pugixml PkgConfig::GRAPHVIZ ${GRAPHVIZ_DOT_LAYOUT})
file(READ report/assets/report.css REPORT_CSS)
file(READ report/assets/report.js REPORT_JS)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/assets/report.css report/assets/report.js)
configure_file(report/assets/assets.hpp.in generated/report/assets.hpp @ONLY)
target_include_directories(tutti_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(tutti ${cli_sources})
set_target_properties(tutti PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tutti PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tutti PRIVATE TUTTI_VERSION="${PROJECT_VERSION}")
target_link_libraries(tutti PRIVATE tutti::formats tutti::report
                                    tomlplusplus::tomlplusplus CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)

include(${PROJECT_SOURCE_DIR}/cmake/mining.cmake OPTIONAL)
include(${PROJECT_SOURCE_DIR}/cmake/assembly.cmake OPTIONAL)
include(${PROJECT_SOURCE_DIR}/cmake/reader.cmake OPTIONAL)
include(${PROJECT_SOURCE_DIR}/cmake/discovery.cmake OPTIONAL)
