#include "game/base/program.hpp"
#include "tests/benchmarks/benchmarks.hpp"

int main(int argc, char** argv) {
    using namespace fivefold::render;
    return fivefold::run_program("fivefold-bench", [&](CLI::App& app) {
        app.description("Measures the game's latencies, frame times and idle CPU use.");
        app.footer("Example: xvfb-run -s '-screen 0 3840x2160x24' fivefold-bench");
        app.parse(argc, argv);
        measure_latencies();
        measure_frame_times(1280, 800);
        measure_frame_times(3840, 2160);
        measure_idle_cpu();
    });
}
