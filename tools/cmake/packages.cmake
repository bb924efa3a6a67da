# What `cmake --install` installs, and the two Debian packages that CPack makes of it.
# The programs have their assets built in, so they run from anywhere.

set(linux_assets ${PROJECT_SOURCE_DIR}/assets/linux)
set(CPACK_PACKAGE_CONTACT "The Fivefold developers <fivefold@example.org>"
  CACHE STRING "The packages' maintainer; the default is a placeholder")

install(TARGETS fivefold fivefold-tool pbrain-fivefold COMPONENT game)
install(FILES ${linux_assets}/fivefold.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT game)
install(FILES ${linux_assets}/org.fivefold.Fivefold.metainfo.xml
  DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo COMPONENT game)
install(FILES ${linux_assets}/org.fivefold.Fivefold.mime.xml RENAME org.fivefold.Fivefold.xml
  DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT game)
install(FILES assets/icon.svg RENAME fivefold.svg
  DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT game)

install(TARGETS fivefold-server COMPONENT server)
install(FILES ${linux_assets}/fivefold-server.service DESTINATION lib/systemd/system COMPONENT server)

set(changelog ${PROJECT_BINARY_DIR}/changelog.gz)
add_custom_command(OUTPUT ${changelog} DEPENDS CHANGELOG.md
  COMMAND gzip -9nc ${PROJECT_SOURCE_DIR}/CHANGELOG.md > ${changelog})
add_custom_target(changelog ALL DEPENDS ${changelog})

function(install_documents component package)
  set(directory ${CMAKE_INSTALL_DATADIR}/doc/${package})
  install(FILES ${changelog} ${ARGN} DESTINATION ${directory} COMPONENT ${component})
  install(FILES LICENSE RENAME copyright DESTINATION ${directory} COMPONENT ${component})
endfunction()
install_documents(game fivefold docs/playing.md docs/coach.md docs/records.md)
install_documents(server fivefold-server docs/server.md)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_GAME_PACKAGE_NAME fivefold)
# The section "games" would require /usr/games, which is not on every user's path.
set(CPACK_DEBIAN_GAME_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS fonts-inter)
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS "fonts-wqy-microhei, zenity")
set(CPACK_DEBIAN_GAME_DESCRIPTION "Gomoku (five in a row) game with a coach
Play the computer, a friend on the same screen or people online, with mouse,
touch, keyboard or gamepad. A coach gives hints, reviews games and sets
puzzles. The engine also comes as a Gomocup program and a command-line tool.")

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME fivefold-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_SECTION net)
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
  ${linux_assets}/server-scripts/postinst ${linux_assets}/server-scripts/prerm)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "match server for the Gomoku game Fivefold
Pairs players for ranked games, runs private rooms and keeps a leaderboard.
It opens no port until its service is enabled.")

include(CPack)
