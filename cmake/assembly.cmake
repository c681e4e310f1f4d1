find_package(simdjson REQUIRED)
find_path(RAPIDJSON_INCLUDE rapidjson/writer.h REQUIRED)

target_link_libraries(tutti_knowledge PRIVATE PkgConfig::XXHASH OpenSSL::Crypto ICU::uc)
target_link_libraries(tutti_formats PRIVATE simdjson::simdjson Boost::headers)
target_include_directories(tutti_formats SYSTEM PRIVATE ${RAPIDJSON_INCLUDE})

tutti_module(assembly USES tutti::knowledge tutti::parallel HIDES Boost::headers)
target_link_libraries(tutti_formats PUBLIC tutti::assembly)
target_link_libraries(tutti_results PUBLIC tutti::assembly)
