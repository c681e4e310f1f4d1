# One library for each folder. USES are exposed in its headers; HIDES stay in its source files.
function(tutti_module name)
    cmake_parse_arguments(MODULE "" "" "USES;HIDES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(tutti_${name} STATIC ${sources})
    add_library(tutti::${name} ALIAS tutti_${name})
    target_include_directories(tutti_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                             PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(tutti_${name} PUBLIC ${MODULE_USES} PRIVATE ${MODULE_HIDES} fmt::fmt)
endfunction()

# A module uses only those above it.
tutti_module(core HIDES ICU::uc)
tutti_module(table USES tutti::core
             HIDES LibArchive::LibArchive pugixml::pugixml ICU::uc ${CSV_LIBRARY})
tutti_module(parallel USES tutti::core Boost::serialization
             HIDES MPI::MPI_CXX OpenMP::OpenMP_CXX Threads::Threads)
tutti_module(statistics USES tutti::core HIDES Boost::headers)
tutti_module(graph USES tutti::core)

tutti_module(model USES tutti::graph)
tutti_module(bltl USES tutti::core)
tutti_module(knowledge USES tutti::core)

tutti_module(engine USES tutti::model tutti::bltl tutti::statistics tutti::parallel HIDES hwy::hwy)
tutti_module(extend USES tutti::engine tutti::knowledge)

tutti_module(formats USES tutti::table tutti::model tutti::bltl tutti::knowledge)
tutti_module(results USES tutti::table tutti::extend HIDES HDF5::HDF5 OpenSSL::Crypto)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(tutti ${cli_sources})
set_target_properties(tutti PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tutti PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tutti PRIVATE TUTTI_VERSION="${PROJECT_VERSION}")
target_link_libraries(tutti PRIVATE tutti::formats tutti::results
                                    CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)
