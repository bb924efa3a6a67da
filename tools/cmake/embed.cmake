# Builds assets/<file> into <target>, so that no program depends on where it is installed or run.
# The target declares `std::string_view <name>();` in namespace fivefold::assets.
function(fivefold_embed target name file)
  set(asset ${PROJECT_SOURCE_DIR}/assets/${file})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/assets/${name}.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${asset})
  file(READ ${asset} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace fivefold::assets {
std::string_view @name@() {
    using namespace std::string_view_literals;
    return "@bytes@"sv;
}
}
]])
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${source})
endfunction()
