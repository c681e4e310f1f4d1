find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
find_package(pybind11 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/tutti)
pybind11_add_module(_core NO_EXTRAS core.cpp)
target_link_libraries(_core PRIVATE tutti::tutti)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})

# The commands' stubs follow from the library's description of their options.
file(GLOB sources CONFIGURE_DEPENDS tutti/*.py tutti/*.pyi tutti/py.typed)
add_custom_command(OUTPUT ${package}/__init__.pyi DEPENDS _core ${sources}
    COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package}
    COMMAND Python::Interpreter -B -m tutti._stubs ${package}/__init__.pyi
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/python)
add_custom_target(tutti_python ALL DEPENDS ${package}/__init__.pyi)

install(TARGETS _core DESTINATION tutti COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${sources} ${package}/__init__.pyi DESTINATION tutti COMPONENT python EXCLUDE_FROM_ALL)
