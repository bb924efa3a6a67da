#include "game/base/message.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/pseudo_locale.hpp"

namespace fivefold {
namespace {

TEST_CASE("arguments are inserted by name and verbatim") {
    const Message message("{winner} beat {loser} in round {round}.",
                          {{"round", 3}, {"loser", "{winner} %s"}, {"winner", Message("Black")}});
    CHECK(message.format_english() == "Black beat {winner} %s in round 3.");
    CHECK(message.translate() == message.format_english());
}

TEST_CASE("without a catalogue, plurals and contexts fall back to English") {
    CHECK(tr_plural("{count} move", "{count} moves", 1) == "1 move");
    CHECK(tr_plural("{count} move", "{count} moves", 0) == "0 moves");
    CHECK(Message::with_plural("{count} move", "{count} moves", 2).format_english() == "2 moves");
    CHECK(tr_context("verb", "Move") == "Move");
}

TEST_CASE("a catalogue translates a message and its nested messages, but not its text arguments") {
    const Message message("{name}, vertical, {first} to {last}.",
                          {{"name", Message("Six in a row")}, {"first", "a1"}, {"last", "a6"}});
    {
        const PseudoLocale locale;
        CHECK(message.translate() == "[[Sííx íín áá rööw], véértíícáál, a1 töö a6.]");
        CHECK(message.format_english() == "Six in a row, vertical, a1 to a6.");
        CHECK(tr("Not in the catalogue") == "Not in the catalogue");
    }
    CHECK(message.translate() == message.format_english());
}

}  // namespace
}  // namespace fivefold
