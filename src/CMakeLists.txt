# What only the build needs; cmake/dependencies.cmake has the rest.
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

# The whole library. tests/layers_test.cpp says which folder may include which.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(cli|trainer)/")
add_library(tutti_library STATIC ${sources})
add_library(tutti::tutti ALIAS tutti_library)
set_target_properties(tutti_library PROPERTIES EXPORT_NAME tutti OUTPUT_NAME tutti)
target_compile_features(tutti_library PUBLIC cxx_std_20)
target_include_directories(tutti_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(tutti_library SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(tutti_library PRIVATE
    fmt::fmt ICU::uc LibArchive::LibArchive pugixml::pugixml simdjson::simdjson hwy::hwy
    Boost::serialization MPI::MPI_CXX OpenMP::OpenMP_CXX Threads::Threads HDF5::HDF5 OpenSSL::Crypto
    BLAS::BLAS PkgConfig::ZSTD PkgConfig::XXHASH PkgConfig::SBML PkgConfig::GRAPHVIZ
    ${GRAPHVIZ_DOT_LAYOUT} nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
    $<BUILD_INTERFACE:Eigen3::Eigen>)
# Vectors of unknown size cannot be members of a struct, so Arm uses NEON.
target_compile_definitions(tutti_library PRIVATE TUTTI_VERSION="${PROJECT_VERSION}"
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_compile_options(tutti_library PRIVATE -fno-math-errno)
# Without the instruction, which every x86 processor since 2008 has, counting bits is a call.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(tutti_library PRIVATE -mpopcnt)
endif()
# The store tells builds apart by this.
target_link_options(tutti_library INTERFACE LINKER:--build-id)

# The files of a folder are compiled together, which halves the time. Highway includes its files
# once for each instruction set, so those stay alone.
set_target_properties(tutti_library PROPERTIES UNITY_BUILD ${TUTTI_UNITY} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "/" "_" group ${folder})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_source_files_properties(engine/lane_kernel.cpp engine/schedule.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The grammar, the weights and the report's style and script are copied into the library.
set(reader_data ${CMAKE_CURRENT_SOURCE_DIR}/features/read/reader/data)
file(GLOB reader_data_files ${reader_data}/*)
set_source_files_properties(features/read/reader/built_in.cpp PROPERTIES
    COMPILE_DEFINITIONS READER_DATA="${reader_data}" OBJECT_DEPENDS "${reader_data_files}")
set(assets output/report/assets)
file(READ ${assets}/report.css REPORT_CSS)
file(READ ${assets}/report.js REPORT_JS)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets}/report.css ${assets}/report.js)
configure_file(${assets}/assets.hpp.in generated/output/report/assets.hpp @ONLY)

# For the trainer and the tests, which also use the headers under src/.
add_library(tutti_internal INTERFACE)
target_include_directories(tutti_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tutti_internal INTERFACE tutti::tutti fmt::fmt Boost::headers
                                               nlohmann_json::nlohmann_json)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(tutti ${cli_sources})
target_include_directories(tutti PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tutti PRIVATE tutti::tutti CLI11::CLI11 fmt::fmt)
# Debian's shared HDF5 brings 25 other libraries into every start-up, so a static one beside it is preferred.
list(TRANSFORM HDF5_C_LIBRARIES REPLACE "libhdf5\\.so$" "libhdf5.a" OUTPUT_VARIABLE hdf5_static)
list(GET hdf5_static 0 hdf5_archive)
if(hdf5_archive MATCHES "\\.a$" AND EXISTS ${hdf5_archive})
    target_link_libraries(tutti PRIVATE ${hdf5_static})
    target_link_options(tutti PRIVATE LINKER:--as-needed)
endif()
# It only reads the arguments, and CLI11 takes long to optimise.
target_compile_options(tutti PRIVATE $<$<CONFIG:Release>:-O1>)

file(GLOB trainer_sources CONFIGURE_DEPENDS trainer/*.cpp)
add_executable(tutti-train ${trainer_sources})
target_link_libraries(tutti-train PRIVATE tutti_internal)
set_target_properties(tutti tutti-train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
