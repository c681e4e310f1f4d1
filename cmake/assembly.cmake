find_package(simdjson REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_path(RAPIDJSON_INCLUDE rapidjson/writer.h REQUIRED)
# OpenCV's own CMake package needs all of its modules to be installed.
find_path(OPENCV_INCLUDE opencv2/ml.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_ML opencv_ml REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)

target_link_libraries(tutti_knowledge PRIVATE PkgConfig::XXHASH OpenSSL::Crypto ICU::uc)
tutti_module(assembly USES tutti::knowledge tutti::parallel
             HIDES Boost::headers $<BUILD_INTERFACE:Eigen3::Eigen> ${CMAKE_DL_LIBS})
target_link_libraries(tutti_formats PUBLIC tutti::assembly PRIVATE simdjson::simdjson Boost::headers)
target_include_directories(tutti_formats SYSTEM PRIVATE ${RAPIDJSON_INCLUDE})
target_link_libraries(tutti_results PUBLIC tutti::assembly)

# The program finds this library beside itself or, once installed, in ../lib.
include(GNUInstallDirs)
add_library(tutti_forest MODULE forest/grow_forest.cpp)
set_target_properties(tutti_forest PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tutti_forest PRIVATE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(tutti_forest SYSTEM PRIVATE ${OPENCV_INCLUDE})
target_link_libraries(tutti_forest PRIVATE ${OPENCV_ML} ${OPENCV_CORE})
install(TARGETS tutti_forest LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT program)
add_dependencies(tutti tutti_forest)
set_property(TARGET tutti APPEND PROPERTY BUILD_RPATH $ORIGIN)
set_property(TARGET tutti APPEND PROPERTY INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
