find_package(SDL2 2.26 REQUIRED)
pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET fribidi)
pkg_check_modules(RENDER REQUIRED IMPORTED_TARGET SDL2_ttf>=2.20 fontconfig harfbuzz imgui)

# Links neither SDL nor ImGui.
add_library(fivefold_controllers
  controllers/app_controller.cpp
  controllers/dialog_controllers.cpp
  controllers/help_controller.cpp
  controllers/home_controller.cpp
  controllers/library_controller.cpp
  controllers/local_game_controller.cpp
  controllers/messages.cpp
  controllers/navigator.cpp
  controllers/notifier.cpp
  controllers/online_controller.cpp
  controllers/online_dialogs.cpp
  controllers/online_match_controller.cpp
  controllers/online_play.cpp
  controllers/puzzle_controllers.cpp
  controllers/record_transfer.cpp
  controllers/review_controller.cpp
  controllers/settings_controller.cpp)
target_link_libraries(fivefold_controllers
  PUBLIC fivefold_client fivefold_coach fivefold_engine fivefold_server fivefold_session
  PRIVATE PkgConfig::fribidi)

add_library(fivefold_render
  app/app.cpp
  app/loop.cpp
  app/options.cpp
  board/board_painter.cpp
  board/board_widget.cpp
  board/materials.cpp
  graphics/bidi.cpp
  graphics/painter.cpp
  graphics/software_renderer.cpp
  graphics/sprite_cache.cpp
  graphics/text_renderer.cpp
  input/gamepads.cpp
  input/input_reader.cpp
  input/keyboard.cpp
  platform/audio_player.cpp
  platform/desktop_linux.cpp
  platform/font_cache.cpp
  platform/sounds.cpp
  platform/subprocess_linux.cpp
  platform/window.cpp
  screens/dialog_screens.cpp
  screens/help_screen.cpp
  screens/home_screen.cpp
  screens/library_screen.cpp
  screens/online_screen.cpp
  screens/play_screen.cpp
  screens/puzzle_list_screen.cpp
  screens/review_screen.cpp
  screens/screen.cpp
  screens/settings_screen.cpp
  widgets/bottom_bar.cpp
  widgets/controls.cpp
  widgets/imgui_adapter.cpp
  widgets/review_chart.cpp
  widgets/text_field.cpp
  widgets/ui.cpp)
# The per-pixel loops. The rest of the target is built with -O1.
set_source_files_properties(board/materials.cpp graphics/software_renderer.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
fivefold_embed(fivefold_render icon icon.bmp)
target_link_libraries(fivefold_render
  PUBLIC fivefold_controllers SDL2::SDL2 PkgConfig::RENDER
  PRIVATE CLI11::CLI11 PkgConfig::fribidi)
# SDL's headers would otherwise bring in every vector instruction, which doubles the build's time.
target_compile_definitions(fivefold_render PUBLIC SDL_DISABLE_IMMINTRIN_H)

add_executable(fivefold app/main.cpp)
target_link_libraries(fivefold PRIVATE fivefold_render)
