#include "engine/eval/network.hpp"
#include "render/app/loop.hpp"
#include "render/app/options.hpp"

int main(int argc, char** argv) {
    using namespace fivefold;
    bind_message_catalog(FIVEFOLD_LOCALE_DIRECTORY);
    return render::run_with_options(argc, argv, [](const render::LaunchOptions& options) {
        engine::validate_embedded_network();
        std::random_device entropy;
        render::App app(options, std::uint64_t{entropy()} << 32 | entropy());
        render::Loop(app, Clock::now()).run();
    });
}
