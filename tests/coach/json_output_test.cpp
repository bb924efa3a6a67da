#include <cstdio>
#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/coach/critical_move.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

// The fixtures are version 0.1.0's output. Scores and sentences may change, but keys and types may not.

namespace fivefold::coach {
namespace {

using nlohmann::json;
/// The types found at each path. All elements of an array share the path "name[]".
using Schema = std::map<std::string, std::set<std::string>>;

void add_to_schema(Schema& schema, const std::string& path, const json& value) {
    if (value.is_object()) {
        for (const auto& item : value.items()) {
            add_to_schema(schema, path + '.' + item.key(), item.value());
        }
        return;
    }
    schema[path].insert(value.is_number_integer() ? "integer" : value.type_name());
    if (value.is_array()) {
        for (const json& element : value) {
            add_to_schema(schema, path + "[]", element);
        }
    }
}

Schema get_schema(const json& document) {
    Schema schema;
    add_to_schema(schema, "", document);
    return schema;
}

json run_tool(const std::string& arguments) {
    std::FILE* const pipe = popen(fmt::format("'{}' {} --json", FIVEFOLD_TOOL_PATH, arguments).c_str(), "r");
    REQUIRE(pipe != nullptr);
    json output = json::parse(pipe, nullptr, false);
    REQUIRE(pclose(pipe) == 0);
    return output;
}

TEST_CASE("solve --json keeps the released keys, types and enumerated values") {
    const auto [result, color, arguments] = GENERATE(table<std::string, std::string, std::string>({
        {"win", "first", "h8a1i8o1j8a15 --time-ms 600000"},
        {"loss", "second", "h8a1i8o1j8a15k8 --time-ms 600000"},
        {"unknown", "first", "h8i9 --time-ms 1"},
    }));
    Schema expected{{".result", {"string"}}, {".to_move", {"string"}}, {".moves", {"null"}},
                    {".line", {"array"}},    {".nodes", {"integer"}},  {".time_ms", {"integer"}}};
    if (result != "unknown") {
        expected[".moves"] = {"integer"};
        expected[".line[]"] = {"string"};
    }
    const json released = json::parse(read_fixture("v1/cli/solve_" + result + ".json"));
    for (const json& output : {released, run_tool("solve " + arguments)}) {
        CHECK(get_schema(output) == expected);
        CHECK(output.at("result") == result);
        CHECK(output.at("to_move") == color);
    }
}

TEST_CASE("review --json keeps the released keys, types and enumerated values") {
    const Schema expected{{".size", {"integer"}},           {".moves", {"string"}},
                          {".result", {"string"}},          {".moments", {"array"}},
                          {".moments[].kind", {"string"}},  {".moments[].move", {"integer"}},
                          {".moments[].side", {"string"}},  {".moments[].played", {"string"}},
                          {".moments[].title", {"string"}}, {".moments[].sentence", {"string"}},
                          {".moments[].line", {"string"}},  {".moments[].better", {"string"}},
                          {".chances", {"array"}},          {".chances[]", {"number"}}};
    const json released = json::parse(read_fixture("v1/cli/review.json"));
    const json current = run_tool(fmt::format("review '{}'", get_fixture_path("v1/cli/game.pos").string()));
    for (const json& output : {released, current}) {
        CHECK(get_schema(output) == expected);
        CHECK(output.at("moves") == "b1h8c1m13d1o15e1a1f1");
        CHECK(output.at("chances").size() == 10);
        const json& critical_move = output.at("moments").at(0);
        CHECK(critical_move.at("move") == 6);
        CHECK(critical_move.at("side") == "second");
        CHECK(critical_move.at("played") == "o15");
    }
    CHECK(get_enum_names(CriticalMoveKind{}) ==
          std::to_array<std::string_view>(
              {"losing_move", "quick_loss", "allowed_win", "missed_win", "mistake"}));
}

}  // namespace
}  // namespace fivefold::coach
