find_package(BLAS REQUIRED)

tutti_module(discovery USES tutti::knowledge tutti::parallel tutti::statistics HIDES BLAS::BLAS)
target_compile_options(tutti_discovery PRIVATE -fopenmp-simd -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(tutti_discovery PRIVATE -mpopcnt)
endif()
target_link_libraries(tutti_formats PUBLIC tutti::discovery)
target_link_libraries(tutti_results PUBLIC tutti::discovery)
