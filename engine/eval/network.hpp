#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/eval/features.hpp"

namespace fivefold::engine {

/// The quantized weights. docs/network.md describes the architecture. The member order is the file format.
struct Network {
    static constexpr int feature_width = 32;  ///< Per cell and perspective.
    static constexpr int hidden_size = 32;
    static constexpr int shared_input_size = 2 * feature_width + threat_flag_count;

    /// Fixed point: 1.0 is `activation_scale` in features and activations, and `1 << weight_shift` in a
    /// linear layer's weights and biases.
    static constexpr int activation_scale = 256;
    static constexpr int weight_shift = 10;

    // These bounds rule out overflow: a move's pooled delta fits in 16 bits, and a layer's sums in 32.
    static constexpr int max_line_weight = 16 * activation_scale;
    static constexpr int max_weight = 8 << weight_shift;
    static constexpr int max_feature = 3 * activation_scale;
    static constexpr int pool_shift = 3;  ///< The pooled features are divided by 8.
    static constexpr int max_pooled = 4 * activation_scale;
    static constexpr int max_hidden = 8 * activation_scale;
    static constexpr int max_query = 64 * activation_scale;

    struct alignas(64) Features : std::array<std::int16_t, feature_width> {};

    template <int input_size, int output_size>
    struct LinearLayer {
        /// Weights are interleaved by input pair, for the multiply-add instruction.
        static constexpr int get_weight_index(int input, int output) {
            return (input - input % 2) * output_size + 2 * output + input % 2;
        }

        std::array<std::int16_t, input_size * output_size> weights;
        std::array<std::int16_t, output_size> biases;
    };

    std::array<Features, LineFeatureIndexer::feature_count> line_embeddings;  ///< Index 0 is the zero vector.
    Features feature_bias;  ///< Never positive, so a cell with empty lines adds nothing to the pool.
    LinearLayer<shared_input_size, hidden_size> shared_layer;
    LinearLayer<hidden_size, hidden_size> value_hidden_layer;
    LinearLayer<hidden_size, 2 * feature_width> policy_query_layer;
    LinearLayer<hidden_size, 1> value_output_layer;
    std::array<std::int16_t, DistanceFeatureIndexer::feature_count> distance_biases;  ///< For the policy.
};

/// The inverse of `serialize_network`. Throws `std::runtime_error` if the header or the size is wrong.
std::unique_ptr<Network> parse_network(std::string_view file);

/// The network of assets/network.bin. Throws like `parse_network`.
const Network& get_embedded_network();
/// Throws if `get_embedded_network` would, without loading it, so that `main` can report the error.
void validate_embedded_network();

/// A version header line, then the little-endian bytes of `network`.
std::string serialize_network(const Network& network);

}  // namespace fivefold::engine
