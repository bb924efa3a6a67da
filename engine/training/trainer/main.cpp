#include <algorithm>
#include <fstream>
#include <numeric>

#include <fmt/core.h>

#include "engine/eval/evaluator.hpp"
#include "engine/training/trainer/model.hpp"
#include "game/base/program.hpp"
#include "game/platform/files.hpp"

namespace fivefold::engine {
namespace {

constexpr std::size_t validation_interval = 20;
constexpr std::size_t batch_size = 1024;

struct TrainerOptions {
    std::vector<std::filesystem::path> input_paths;
    std::filesystem::path output_path;
    int epoch_count = 10;
    float peak_learning_rate = 0.006F;
    bool should_fine_tune = false;
};

struct Dataset {
    std::vector<Sample> training_samples;
    std::vector<TrainingGame> validation_games;
};

[[noreturn]] void throw_file_error(const std::filesystem::path& path, std::string_view reason) {
    throw std::runtime_error(fmt::format("{}: {}", path.string(), reason));
}

void write_output(const std::filesystem::path& path, std::string_view bytes) {
    if (const auto result = write_file_atomically(path, bytes); !result) {
        throw_file_error(path, result.error().message());
    }
}

Dataset read_dataset(const std::vector<std::filesystem::path>& input_paths) {
    Dataset dataset;
    for (const auto& path : input_paths) {
        std::ifstream file(path);
        const auto games = read_training_games(file);
        if (!games) {
            throw_file_error(path, games.error());
        }
        for (std::size_t i = 0; i < games->size(); ++i) {
            if (i % validation_interval == 0) {
                dataset.validation_games.push_back((*games)[i]);
            } else {
                for_each_sample((*games)[i], [&](const Position& /*position*/, Sample sample) {
                    dataset.training_samples.push_back(std::move(sample));
                });
            }
        }
    }
    if (dataset.training_samples.size() < batch_size) {
        throw std::runtime_error(fmt::format("training needs {} positions, and the games have {}", batch_size,
                                             dataset.training_samples.size()));
    }
    return dataset;
}

/// Linear warm-up, then linear decay to zero. `progress` is in [0, 1].
float get_learning_rate(float peak, float progress) {
    return peak * std::min(50 * progress, 1 - progress);
}

/// Returns the mean losses, formatted.
std::string train_epoch(Model& model, const std::vector<Sample>& samples, int epoch,
                        const TrainerOptions& options) {
    std::vector<std::size_t> order(samples.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, Random(epoch));
    order.resize(order.size() / batch_size * batch_size);
    double value_loss = 0;
    double policy_loss = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const auto result = model.accumulate_gradients(samples[order[i]]);
        value_loss += result.value_loss;
        policy_loss += result.policy_loss;
        if ((i + 1) % batch_size == 0) {
            model.apply_gradients(
                get_learning_rate(options.peak_learning_rate,
                                  (epoch + static_cast<float>(i) / order.size()) / options.epoch_count));
        }
    }
    return fmt::format("value {:.4f}, policy {:.4f}", value_loss / order.size(), policy_loss / order.size());
}

std::string format_validation_loss(Model& model, const std::vector<TrainingGame>& games) {
    double value_loss = 0;
    double policy_loss = 0;
    int sample_count = 0;
    for (const TrainingGame& game : games) {
        for_each_sample(game, [&](const Position& /*position*/, const Sample& sample) {
            const auto result = model.run_forward(sample);
            value_loss += result.value_loss;
            policy_loss += result.policy_loss;
            ++sample_count;
        });
    }
    return fmt::format("value {:.4f}, policy {:.4f}", value_loss / sample_count, policy_loss / sample_count);
}

/// Runs the quantized `network` on `games`, and prints its calibration and its error against `model`.
void print_calibration_report(const Network& network, Model& model, const std::vector<TrainingGame>& games) {
    constexpr int bin_count = 10;
    std::array<std::pair<int, double>, bin_count + 1> results{};
    std::vector<double> errors;
    for (const TrainingGame& game : games) {
        for_each_sample(game, [&](const Position& position, const Sample& sample) {
            const double win_probability = to_win_probability(
                Evaluator(position, get_available_kernels().front(), network).evaluate_value());
            errors.push_back(
                std::abs(win_probability - 1 / (1 + std::exp(-model.run_forward(sample).value_logit))));
            auto& [sample_count, score_sum] = results[std::lround(win_probability * bin_count)];
            ++sample_count;
            score_sum += sample.game_result;
        });
    }
    for (int bin = 0; bin <= bin_count; ++bin) {
        if (const auto [sample_count, score_sum] = results[bin]; sample_count > 0) {
            fmt::print("predicted {:3}%: scored {:5.1f}% in {} positions\n", 100 * bin / bin_count,
                       100 * score_sum / sample_count, sample_count);
        }
    }
    if (!errors.empty()) {
        fmt::print("quantization error of the win probability: mean {:.2f}, max {:.2f} percentage points\n",
                   100 * std::reduce(errors.begin(), errors.end()) / errors.size(),
                   100 * *std::max_element(errors.begin(), errors.end()));
    }
}

/// Returns the number of completed epochs, which is 0 if `checkpoint` does not exist.
int restore_checkpoint(Model& model, const std::filesystem::path& checkpoint, const std::string& header) {
    if (!std::filesystem::exists(checkpoint)) {
        return 0;
    }
    const auto file = read_file(checkpoint, 1024 * megabyte);
    if (!file) {
        throw_file_error(checkpoint, file.error().message());
    }
    const std::string_view bytes = *file;
    if (!bytes.starts_with(header) ||
        !model.restore_state(bytes.substr(std::min(header.size() + 1, bytes.size())))) {
        throw std::runtime_error(
            fmt::format("{} is from a run with different input files or options: delete it to restart",
                        checkpoint.string()));
    }
    return static_cast<unsigned char>(bytes[header.size()]);
}

void train_network(const TrainerOptions& options) {
    const Dataset dataset = read_dataset(options.input_paths);
    fmt::print("{} training positions, {} validation games\n", dataset.training_samples.size(),
               dataset.validation_games.size());
    const auto checkpoint = std::filesystem::path(options.output_path) += ".checkpoint";
    const std::string header =
        fmt::format("Fivefold checkpoint 1, {} positions, {} passes, rate {}, refine {}\n",
                    dataset.training_samples.size(), options.epoch_count, options.peak_learning_rate,
                    options.should_fine_tune);
    Model model;
    if (options.should_fine_tune) {
        model.load_network(get_embedded_network());
        fmt::print("initial validation loss: {}\n", format_validation_loss(model, dataset.validation_games));
    }
    for (int epoch = restore_checkpoint(model, checkpoint, header); epoch < options.epoch_count; ++epoch) {
        const Time start_time = Clock::now();
        const std::string loss = train_epoch(model, dataset.training_samples, epoch, options);
        write_output(checkpoint, header + static_cast<char>(epoch + 1) + model.serialize_state());
        const std::string validation_loss = format_validation_loss(model, dataset.validation_games);
        const auto remaining_time = std::chrono::duration_cast<std::chrono::seconds>(
            (Clock::now() - start_time) * (options.epoch_count - epoch - 1));
        fmt::print("epoch {} of {}: training loss: {}; validation loss: {}; {} s left\n", epoch + 1,
                   options.epoch_count, loss, validation_loss, remaining_time.count());
        std::fflush(stdout);
    }
    const auto network = model.quantize_network();
    write_output(options.output_path, serialize_network(*network));
    std::filesystem::remove(checkpoint);
    print_calibration_report(*network, model, dataset.validation_games);
}

}  // namespace
}  // namespace fivefold::engine

int main(int argc, char** argv) {
    return fivefold::run_program("fivefold-train", [&](CLI::App& app) {
        app.description(
            "Trains Master's network on self-play games. An interrupted run resumes from its checkpoint.");
        fivefold::engine::TrainerOptions options;
        app.add_option("FILE", options.input_paths, "Files that fivefold-tool self-play wrote")
            ->required()
            ->check(CLI::ExistingFile);
        app.add_option("--output", options.output_path, "Where to write the network")->required();
        app.add_option("--passes", options.epoch_count, "The number of epochs")
            ->capture_default_str()
            ->check(CLI::Range(1, 255));
        app.add_option("--rate", options.peak_learning_rate, "The peak learning rate")
            ->capture_default_str()
            ->check(CLI::Range(1e-6, 1.0));
        app.add_flag("--refine", options.should_fine_tune,
                     "Fine-tune the embedded network instead of random weights");
        app.footer("Example: fivefold-train games-*.txt --refine --output assets/network.bin");
        app.parse(argc, argv);
        fivefold::engine::train_network(options);
    });
}
