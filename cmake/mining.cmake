tutti_module(mining USES tutti::parallel)
# Without the instruction, which every x86 processor since 2008 has, counting bits is a call.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(tutti_mining PRIVATE -mpopcnt)
endif()
target_link_libraries(tutti_formats PUBLIC tutti::mining)
target_link_libraries(tutti_results PUBLIC tutti::mining)
