#include "render/graphics/bidi.hpp"

#include <algorithm>

#include "render/controllers/messages.hpp"
#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

/// Replaces each capital with a Hebrew letter, as the examples of the Unicode Bidirectional Algorithm do.
std::string encode_hebrew(std::string_view notation) {
    std::string text;
    for (const char letter : notation) {
        text += letter >= 'A' && letter <= 'Z' ? std::string{'\xD7', static_cast<char>(0x90 + letter - 'A')}
                                               : std::string{letter};
    }
    return text;
}

std::string reorder_text(std::string_view line) {
    std::string visual_text;
    for (const DirectedCharacter& entry : get_visual_order(line)) {
        visual_text += entry.character.bytes;
    }
    return visual_text;
}

/// The pixels of the first `column_count` columns of the rendered `text`.
std::vector<std::uint32_t> render_columns(TextRenderer& renderer, std::string_view text, int column_count) {
    const Surface line = renderer.render_line(text, FontFace{32}, palette::text);
    std::vector<std::uint32_t> pixels;
    for (int y = 0; y < line->h; ++y) {
        const auto* row = static_cast<const std::uint32_t*>(line->pixels) + y * line->w;
        pixels.insert(pixels.end(), row, row + std::min(column_count, line->w));
    }
    return pixels;
}

TEST_CASE("neutral characters, digits and brackets take their order from the text around them") {
    using Example = std::pair<const char*, const char*>;
    const auto [logical, expected] =
        GENERATE(Example{"ABC-DEF", "FED-CBA"}, Example{"AB 12 CD", "DC 12 BA"}, Example{"AB!", "!BA"},
                 Example{"AB (cd) EF", "FE )cd( BA"}, Example{"ab (CD) ef", "ab (DC) ef"},
                 Example{"AB bob", "bob BA"}, Example{"ab-cd 12!", "ab-cd 12!"}, Example{"", ""});
    CAPTURE(logical);
    CHECK(reorder_text(isolate_text(encode_hebrew(logical))) == encode_hebrew(expected));
}

TEST_CASE("a right-to-left nickname does not reorder the sentence around it") {
    const std::string first = isolate_text(encode_hebrew("AB 7"));
    const std::string second = isolate_text(encode_hebrew("CD!"));
    CHECK(reorder_text(first + " wins.") == encode_hebrew("7 BA wins."));
    CHECK(reorder_text(first + " - " + second + ": 25 moves") == encode_hebrew("7 BA - !DC: 25 moves"));
    CHECK(isolate_text("Zoë 小林") == "Zoë 小林");
}

TEST_CASE("right-to-left text is rendered with its last word on the left") {
    using Example = std::pair<const char*, const char*>;
    const auto [text, last_word] = GENERATE(Example{"علی-رضا", "رضا"}, Example{"אבג.דהו", "דהו"});
    TextRenderer renderer;
    const int column_count = renderer.measure_width(last_word, FontFace{32});
    CHECK(
        (render_columns(renderer, text, column_count) == render_columns(renderer, last_word, column_count)));
    CHECK(renderer.measure_width(isolate_text(text), FontFace{32}) ==
          renderer.measure_width(text, FontFace{32}));
}

TEST_CASE("brackets are mirrored in right-to-left text") {
    TextRenderer renderer;
    const int column_count = renderer.measure_width("(", FontFace{32});
    CHECK((render_columns(renderer, isolate_text(encode_hebrew("AB (CD)")), column_count) ==
           render_columns(renderer, "(", column_count)));
}

TEST_CASE("the caret advances leftwards through right-to-left text") {
    TextRenderer renderer;
    const FontFace face{32};
    const std::string text = encode_hebrew("ABC");
    CHECK(renderer.get_caret_offset(text, 0, face) == renderer.measure_width(text, face));
    CHECK(renderer.get_caret_offset(text, text.size(), face) == 0);
    CHECK(renderer.get_caret_offset("abc", 0, face) == 0);
    CHECK(renderer.get_caret_offset("abc", 2, face) == renderer.measure_width("ab", face));
}

TEST_CASE("the review isolates a right-to-left player name") {
    const TemporaryDirectory profile;
    profile.write_file("game.sgf", "(;GM[4]PB[" + encode_hebrew("AB!") + "]RE[B+R];B[hh])");
    Driver driver(profile.get_path(), {(profile.get_path() / "game.sgf").string()});
    driver.wait_for_title("Review");
    CHECK(std::ranges::any_of(driver.get_drawn_texts(), [](const DrawnText& drawn) {
        return reorder_text(drawn.text).starts_with(encode_hebrew("!BA won"));
    }));
}

}  // namespace
}  // namespace fivefold::render
