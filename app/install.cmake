# What `cmake --install` and the Debian package hold. Shaders, samples and luminaires are inside the program.
set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
set(CMAKE_INSTALL_DOCDIR share/doc/lampwright)
include(GNUInstallDirs)

install(TARGETS lampwright lampwright-translator)
install(FILES ${desktop}/lampwright.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${desktop}/lampwright.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/lampwright.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${desktop}/application-x-lampwright.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/mimetypes)
install(FILES ${PROJECT_SOURCE_DIR}/resources/blender/lampwright.py DESTINATION ${CMAKE_INSTALL_DATADIR}/lampwright/blender)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

# The program writes its own manual page, from its table of commands.
set(manual ${PROJECT_BINARY_DIR}/lampwright.1)
install(CODE "
    execute_process(COMMAND \"$<TARGET_FILE:lampwright>\" --man OUTPUT_FILE \"${manual}\" COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND gzip -9nf \"${manual}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lampwright)
set(CPACK_PACKAGE_CONTACT "The Lampwright contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "lighting editor with numbers you can trust")
set(CPACK_PACKAGE_DESCRIPTION "Lampwright lets you design light setups by eye and measure them in lux. It reads
models and IES and EULUMDAT luminaires, solves for lighting targets, writes
hand-over reports, and takes rigs to other tools as glTF.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see: plug-ins, an OpenGL driver, the font and time zones.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.5), qt6-image-formats-plugins, libgl1, libgl1-mesa-dri, \
fonts-inter, tzdata, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, qt6-wayland, xvfb")
include(CPack)
