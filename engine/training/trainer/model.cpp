#include "engine/training/trainer/model.hpp"

#include <cmath>
#include <cstring>

namespace fivefold::engine {
namespace {

constexpr int line_feature_count = LineFeatureIndexer::feature_count;
constexpr float activation_scale = Network::activation_scale;
constexpr float weight_scale = 1 << Network::weight_shift;
constexpr float max_weight = Network::max_weight / weight_scale;
constexpr float max_line_weight = Network::max_line_weight / activation_scale;
constexpr float max_feature = Network::max_feature / activation_scale;
constexpr float max_pooled = Network::max_pooled / activation_scale;
constexpr float max_hidden = Network::max_hidden / activation_scale;
constexpr float max_query = Network::max_query / activation_scale;
constexpr float pool_scale = 1.0F / (1 << Network::pool_shift);

constexpr int window_factor_count = 3 * line_radius;  // By offset up to reflection, and stone count.
constexpr int factors_per_color = pattern_count + window_factor_count;
constexpr int factor_count = 2 * factors_per_color + pattern_count * pattern_count + 4 * line_radius;

/// The factors of a line: each colour's pattern and unblocked windows, the pair of patterns, and the cell
/// content at each distance.
std::vector<int> get_factor_indices(LineCells cells) {
    std::vector<int> factors;
    int pattern_pair = 0;
    for (const Color color : all_colors) {
        const int base = static_cast<int>(color) * factors_per_color;
        const LineIndex line = to_line_index(cells, color);
        const auto pattern = static_cast<int>(PatternTable::get_instance().get_pattern(line));
        factors.push_back(base + pattern);
        pattern_pair = pattern_pair * pattern_count + pattern;
        for (int first_neighbour = 0; first_neighbour <= line_radius; ++first_neighbour) {
            if (const auto digits = count_window_digits(line, first_neighbour);
                digits[BlockedDigit] == 0 && digits[OwnDigit] > 0) {
                factors.push_back(base + pattern_count +
                                  std::min(first_neighbour, line_radius - first_neighbour) * line_radius +
                                  digits[OwnDigit] - 1);
            }
        }
    }
    factors.push_back(2 * factors_per_color + pattern_pair);
    for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
        const int offset = get_neighbour_offset(neighbour);
        if (const auto content = static_cast<int>((cells >> (cell_bits * (line_radius + offset))) % 4);
            content != 0) {
            factors.push_back(factor_count - 4 * std::abs(offset) + content);
        }
    }
    return factors;
}

auto clamp_values(const auto& values, float min_value, float max_value) {
    return values.cwiseMax(min_value).cwiseMin(max_value);
}

/// The clipped ReLU's backward pass: `gradient` where `clipped` is in (0, `max_value`), and otherwise 0. It
/// avoids a comparison, which Eigen would not vectorize.
auto mask_clipped_gradient(const auto& gradient, const auto& clipped, float max_value) {
    constexpr float steepness = 1e6F;
    return gradient.cwiseProduct(
        (clipped.array().min(max_value - clipped.array()) * steepness).min(1).matrix());
}

void quantize_values(const auto& values, float scale, std::int16_t* output) {
    const Eigen::MatrixXf scaled = values * scale;
    std::transform(scaled.data(), scaled.data() + scaled.size(), output,
                   [](float value) { return std::lround(value); });
}

Eigen::VectorXf dequantize_values(std::span<const std::int16_t> values, float scale) {
    return Eigen::VectorX<std::int16_t>::Map(values.data(), std::ssize(values)).cast<float>() / scale;
}

}  // namespace

Parameter::Parameter(int rows, int columns, float init_range, float lower_bound, float upper_bound)
    : value(clamp_values(Eigen::MatrixXf::Random(rows, columns) * init_range, lower_bound, upper_bound)),
      gradient(Eigen::MatrixXf::Zero(rows, columns)),
      first_moment(gradient),
      second_moment(gradient),
      min_value(lower_bound),
      max_value(upper_bound) {}

void Parameter::apply_gradients(float learning_rate, float weight_decay) {
    // Large enough that a feature seen once does not take a full step.
    constexpr float epsilon = 0.03F;
    first_moment += 0.1F * (gradient - first_moment);
    second_moment += 0.01F * (gradient.cwiseAbs2() - second_moment);
    const auto direction = (first_moment.array() / (second_moment.array().sqrt() + epsilon)).matrix();
    value = clamp_values((1 - learning_rate * weight_decay) * value - learning_rate * direction, min_value,
                         max_value);
    gradient.setZero();
}

template <int input_size, int output_size>
Model::LinearLayer<input_size, output_size>::LinearLayer()
    : weights(output_size, input_size, std::sqrt(3.0F / input_size), -max_weight, max_weight),
      biases(output_size, 1, 0, -max_weight, max_weight) {}

template <int input_size, int output_size>
void Model::LinearLayer<input_size, output_size>::quantize_weights(
    Network::LinearLayer<input_size, output_size>& layer) const {
    for (int i = 0; i < input_size; ++i) {
        for (int output = 0; output < output_size; ++output) {
            layer.weights[layer.get_weight_index(i, output)] =
                std::lround(weights.value(output, i) * weight_scale);
        }
    }
    quantize_values(biases.value, weight_scale, layer.biases.data());
}

template <int input_size, int output_size>
void Model::LinearLayer<input_size, output_size>::load_weights(
    const Network::LinearLayer<input_size, output_size>& layer) {
    for (int i = 0; i < input_size; ++i) {
        for (int output = 0; output < output_size; ++output) {
            weights.value(output, i) = layer.weights[layer.get_weight_index(i, output)] / weight_scale;
        }
    }
    biases.value = dequantize_values(layer.biases, weight_scale);
}

Model::Model()
    : line_residuals_(feature_width, line_feature_count, 0, -max_line_weight, max_line_weight),
      factor_embeddings_(feature_width, factor_count, 0.1F, -max_line_weight, max_line_weight),
      factor_indices_(line_feature_count),
      opponent_indices_(line_feature_count),
      base_embeddings_(Eigen::MatrixXf::Zero(feature_width, line_feature_count)),
      line_embeddings_(feature_width, line_feature_count),
      feature_bias_(feature_width, 1, 0, -max_line_weight, 0),
      distance_biases_(DistanceFeatureIndexer::feature_count, 1, 0, -max_line_weight, max_line_weight) {
    for (int line_index = 1; line_index < line_feature_count; ++line_index) {
        const LineCells cells = LineFeatureIndexer::get_instance().get_example_line(line_index);
        factor_indices_[line_index] = get_factor_indices(cells);
        opponent_indices_[line_index] = LineFeatureIndexer::get_instance().get_indices(cells)[Color::White];
    }
    compose_embeddings();
}

void Model::load_network(const Network& network) {
    for (int line_index = 0; line_index < line_feature_count; ++line_index) {
        base_embeddings_.col(line_index) =
            dequantize_values(network.line_embeddings[line_index], activation_scale);
    }
    factor_embeddings_.value.setZero();
    feature_bias_.value = dequantize_values(network.feature_bias, activation_scale);
    shared_layer_.load_weights(network.shared_layer);
    value_hidden_layer_.load_weights(network.value_hidden_layer);
    policy_query_layer_.load_weights(network.policy_query_layer);
    value_output_layer_.load_weights(network.value_output_layer);
    distance_biases_.value = dequantize_values(network.distance_biases, activation_scale);
    compose_embeddings();
}

Model::ForwardResult Model::run_forward(const Sample& sample) {
    pool_features(sample);
    activations_.shared = clamp_values(shared_layer_.run_forward(activations_.input), 0, max_hidden);
    activations_.value_hidden =
        clamp_values(value_hidden_layer_.run_forward(activations_.shared), 0, max_hidden);
    activations_.query =
        clamp_values(policy_query_layer_.run_forward(activations_.shared), -max_query, max_query);
    const float value_logit = value_output_layer_.run_forward(activations_.value_hidden)[0];
    return {value_logit, std::log1p(std::exp(value_logit)) - sample.value_target * value_logit,
            compute_policy_loss(sample)};
}

void Model::pool_features(const Sample& sample) {
    const Vector<feature_width> bias = feature_bias_.value;
    Vector<2 * feature_width> pooled = Vector<2 * feature_width>::Zero();
    for (std::size_t i = 0; i < sample.cells.size(); ++i) {
        const auto [a, b, c, d] = sample.cells[i].line_indices;
        auto& features = activations_.features[i];
        features.head<feature_width>() =
            clamp_values(bias + line_embeddings_.col(a) + line_embeddings_.col(b) + line_embeddings_.col(c) +
                             line_embeddings_.col(d),
                         0, max_feature);
        features.tail<feature_width>() = clamp_values(
            bias + line_embeddings_.col(opponent_indices_[a]) + line_embeddings_.col(opponent_indices_[b]) +
                line_embeddings_.col(opponent_indices_[c]) + line_embeddings_.col(opponent_indices_[d]),
            0, max_feature);
        pooled += features;
    }
    activations_.input.head<2 * feature_width>() = (pooled * pool_scale).cwiseMin(max_pooled);
    std::ranges::copy(sample.threat_flags, activations_.input.data() + 2 * feature_width);
}

float Model::compute_policy_loss(const Sample& sample) {
    if (sample.move_count == 0) {
        return 0;
    }
    auto policy = activations_.policy.head(sample.move_count).array();
    for (int i = 0; i < sample.move_count; ++i) {
        const auto [last, previous] = sample.cells[i].distance_indices;
        policy[i] = activations_.query.dot(activations_.features[i]) + distance_biases_.value(last) +
                    distance_biases_.value(previous);
    }
    policy -= policy.maxCoeff();
    const float played_logit = policy[0];
    policy = policy.exp();
    const float total = policy.sum();
    policy /= total;
    return std::log(total) - played_logit;
}

Model::ForwardResult Model::accumulate_gradients(const Sample& sample) {
    const ForwardResult result = run_forward(sample);
    // Value gradients are much smaller than policy gradients, which would otherwise dominate the features.
    constexpr float value_loss_weight = 6;
    const Vector<1> value_gradient(value_loss_weight *
                                   (1 / (1 + std::exp(-result.value_logit)) - sample.value_target));
    auto& policy_gradients = activations_.policy;
    policy_gradients[0] -= 1;
    Vector<2 * feature_width> query_gradient = Vector<2 * feature_width>::Zero();
    for (int i = 0; i < sample.move_count; ++i) {
        query_gradient += policy_gradients[i] * activations_.features[i];
        for (const int distance_index : sample.cells[i].distance_indices) {
            distance_biases_.gradient(distance_index) += policy_gradients[i];
        }
    }
    const Vector<hidden_size> value_hidden_gradient =
        value_output_layer_.run_backward(activations_.value_hidden, value_gradient);
    const Vector<hidden_size> shared_gradient =
        value_hidden_layer_.run_backward(
            activations_.shared,
            mask_clipped_gradient(value_hidden_gradient, activations_.value_hidden, max_hidden)) +
        policy_query_layer_.run_backward(activations_.shared, query_gradient);
    const Vector<Network::shared_input_size> input_gradient = shared_layer_.run_backward(
        activations_.input, mask_clipped_gradient(shared_gradient, activations_.shared, max_hidden));
    const Vector<2 * feature_width> pooled_gradient =
        pool_scale * mask_clipped_gradient(input_gradient.head<2 * feature_width>(),
                                           activations_.input.head<2 * feature_width>(), max_pooled);

    Vector<2 * feature_width> bias_gradient = Vector<2 * feature_width>::Zero();
    for (int i = 0; i < std::ssize(sample.cells); ++i) {
        const float policy_gradient = i < sample.move_count ? policy_gradients[i] : 0;
        const Vector<2 * feature_width> gradient = mask_clipped_gradient(
            pooled_gradient + policy_gradient * activations_.query, activations_.features[i], max_feature);
        bias_gradient += gradient;
        for (const auto line_index : sample.cells[i].line_indices) {
            line_residuals_.gradient.block<feature_width, 1>(0, line_index) += gradient.head<feature_width>();
            line_residuals_.gradient.block<feature_width, 1>(0, opponent_indices_[line_index]) +=
                gradient.tail<feature_width>();
        }
    }
    feature_bias_.gradient += bias_gradient.head<feature_width>() + bias_gradient.tail<feature_width>();
    return result;
}

void Model::apply_gradients(float learning_rate) {
    for (int line_index = 1; line_index < line_feature_count; ++line_index) {
        const Vector<feature_width> gradient =
            line_residuals_.gradient.block<feature_width, 1>(0, line_index);
        for (const int factor : factor_indices_[line_index]) {
            factor_embeddings_.gradient.block<feature_width, 1>(0, factor) += gradient;
        }
    }
    // The residuals have the highest weight decay, so that they keep only what the factors cannot express.
    for (Parameter* parameter : get_parameters()) {
        parameter->apply_gradients(learning_rate, parameter == &line_residuals_ ? 1.0F : 0.02F);
    }
    compose_embeddings();
}

void Model::compose_embeddings() {
    line_embeddings_.col(0).setZero();
    for (int line_index = 1; line_index < line_feature_count; ++line_index) {
        Vector<feature_width> sum =
            base_embeddings_.col(line_index) + line_residuals_.value.block<feature_width, 1>(0, line_index);
        for (const int factor : factor_indices_[line_index]) {
            sum += factor_embeddings_.value.block<feature_width, 1>(0, factor);
        }
        line_embeddings_.col(line_index) = clamp_values(sum, -max_line_weight, max_line_weight);
    }
}

// The order is the checkpoint format.
std::vector<Parameter*> Model::get_parameters() {
    return {&line_residuals_,
            &factor_embeddings_,
            &feature_bias_,
            &shared_layer_.weights,
            &shared_layer_.biases,
            &value_hidden_layer_.weights,
            &value_hidden_layer_.biases,
            &policy_query_layer_.weights,
            &policy_query_layer_.biases,
            &value_output_layer_.weights,
            &value_output_layer_.biases,
            &distance_biases_};
}

std::unique_ptr<Network> Model::quantize_network() const {
    auto network = std::make_unique<Network>();
    for (int line_index = 0; line_index < line_feature_count; ++line_index) {
        quantize_values(line_embeddings_.col(line_index), activation_scale,
                        network->line_embeddings[line_index].data());
    }
    quantize_values(feature_bias_.value, activation_scale, network->feature_bias.data());
    shared_layer_.quantize_weights(network->shared_layer);
    value_hidden_layer_.quantize_weights(network->value_hidden_layer);
    policy_query_layer_.quantize_weights(network->policy_query_layer);
    value_output_layer_.quantize_weights(network->value_output_layer);
    quantize_values(distance_biases_.value, activation_scale, network->distance_biases.data());
    return network;
}

std::string Model::serialize_state() {
    std::string bytes;
    for (Parameter* parameter : get_parameters()) {
        for (const Eigen::MatrixXf* matrix :
             {&parameter->value, &parameter->first_moment, &parameter->second_moment}) {
            bytes.append(reinterpret_cast<const char*>(matrix->data()), matrix->size() * sizeof(float));
        }
    }
    return bytes;
}

bool Model::restore_state(std::string_view bytes) {
    if (bytes.size() != serialize_state().size()) {
        return false;
    }
    for (Parameter* parameter : get_parameters()) {
        for (Eigen::MatrixXf* matrix :
             {&parameter->value, &parameter->first_moment, &parameter->second_moment}) {
            std::memcpy(matrix->data(), bytes.data(), matrix->size() * sizeof(float));
            bytes.remove_prefix(matrix->size() * sizeof(float));
        }
    }
    compose_embeddings();
    return true;
}

}  // namespace fivefold::engine
