find_package(simdjson REQUIRED)
find_path(RAPIDJSON_INCLUDE rapidjson/writer.h REQUIRED)

target_link_libraries(tutti_knowledge PRIVATE PkgConfig::XXHASH OpenSSL::Crypto ICU::uc)
target_link_libraries(tutti_formats PRIVATE simdjson::simdjson Boost::headers)
target_include_directories(tutti_formats SYSTEM PRIVATE ${RAPIDJSON_INCLUDE})

tutti_module(assembly USES tutti::knowledge tutti::parallel HIDES Boost::headers)
target_link_libraries(tutti_formats PUBLIC tutti::assembly)
target_link_libraries(tutti_results PUBLIC tutti::assembly)

find_package(Eigen3 REQUIRED NO_MODULE)
# OpenCV's own CMake package needs all of its modules to be installed.
find_path(OPENCV_INCLUDE opencv2/ml.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_ML opencv_ml REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
target_include_directories(tutti_assembly SYSTEM PRIVATE ${OPENCV_INCLUDE})
target_link_libraries(tutti_assembly PRIVATE Eigen3::Eigen ${OPENCV_ML} ${OPENCV_CORE})

find_package(CURL 7.85 REQUIRED)
target_link_libraries(tutti PRIVATE CURL::libcurl)
