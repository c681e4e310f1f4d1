tutti_module(reader USES tutti::knowledge HIDES ICU::uc)

# The grammar and the weights are copied into the program.
set(reader_data ${PROJECT_SOURCE_DIR}/src/reader/data)
file(GLOB reader_data_files ${reader_data}/*)
set_source_files_properties(reader/built_in.cpp PROPERTIES
    COMPILE_DEFINITIONS READER_DATA="${reader_data}" OBJECT_DEPENDS "${reader_data_files}")

target_link_libraries(tutti_formats PUBLIC tutti::reader)

file(GLOB trainer_sources CONFIGURE_DEPENDS trainer/*.cpp)
add_executable(tutti-train ${trainer_sources})
set_target_properties(tutti-train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tutti-train PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tutti-train PRIVATE tutti::formats fmt::fmt)
