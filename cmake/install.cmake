include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS tutti COMPONENT program)
install(DIRECTORY configs jobs DESTINATION ${CMAKE_INSTALL_DATADIR}/tutti COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE CITATION.cff TYPE DOC COMPONENT program)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tutti)
install(TARGETS tutti_library EXPORT targets COMPONENT library INCLUDES DESTINATION include)
install(DIRECTORY include/tutti TYPE INCLUDE COMPONENT library)
install(EXPORT targets NAMESPACE tutti:: DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(tutti-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/tutti-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/tutti-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

# The Debian package holds the program alone, and depends on the libraries that it links.
set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};tutti;program;/")
set(CPACK_PACKAGE_CONTACT "The tutti authors")
set(CPACK_PACKAGE_DESCRIPTION "It reads papers, assembles their statements, and extends logical models
with them until they meet temporal properties, on a laptop or a cluster.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "curl, openmpi-bin")
include(CPack)
