#pragma once

#include <memory>
#include <string>

#include <Eigen/Core>

#include "engine/eval/network.hpp"
#include "engine/training/trainer/samples.hpp"

namespace fivefold::engine {

/// A weight matrix with its AdamW optimizer state.
struct Parameter {
    /// Values start uniform within ±`init_range`, and are clamped to [`lower_bound`, `upper_bound`].
    Parameter(int rows, int columns, float init_range, float lower_bound, float upper_bound);

    /// Applies one AdamW step and zeroes `gradient`, which is a sum over a batch.
    void apply_gradients(float learning_rate, float weight_decay);

    Eigen::MatrixXf value;
    Eigen::MatrixXf gradient;
    Eigen::MatrixXf first_moment;
    Eigen::MatrixXf second_moment;
    float min_value;
    float max_value;
};

/// The network in floating point.
class Model {
public:
    struct ForwardResult {
        float value_logit = 0;
        float value_loss = 0;
        float policy_loss = 0;
    };

    /// Initializes the weights randomly.
    Model();
    /// Replaces the weights with those of `network`. Requires that no training step has run.
    void load_network(const Network& network);

    ForwardResult run_forward(const Sample& sample);
    /// Runs the forward and backward passes, and adds to the gradients.
    ForwardResult accumulate_gradients(const Sample& sample);
    void apply_gradients(float learning_rate);

    std::unique_ptr<Network> quantize_network() const;
    /// The weights and the optimizer state, in native byte order.
    std::string serialize_state();
    /// Returns false if `bytes` has the wrong size for this model.
    bool restore_state(std::string_view bytes);

private:
    static constexpr int feature_width = Network::feature_width;
    static constexpr int hidden_size = Network::hidden_size;
    template <int size>
    using Vector = Eigen::Vector<float, size>;
    using EmbeddingMatrix = Eigen::Matrix<float, feature_width, Eigen::Dynamic>;

    template <int input_size, int output_size>
    struct LinearLayer {
        LinearLayer();
        Vector<output_size> run_forward(const Vector<input_size>& input) const {
            return weights.value.template topLeftCorner<output_size, input_size>() * input +
                   biases.value.template topLeftCorner<output_size, 1>();
        }
        /// Accumulates the parameters' gradients, and returns the gradient of `input`.
        Vector<input_size> run_backward(const Vector<input_size>& input,
                                        const Vector<output_size>& gradient) {
            weights.gradient.template topLeftCorner<output_size, input_size>().noalias() +=
                gradient * input.transpose();
            biases.gradient.template topLeftCorner<output_size, 1>() += gradient;
            return weights.value.template topLeftCorner<output_size, input_size>().transpose() * gradient;
        }
        void quantize_weights(Network::LinearLayer<input_size, output_size>& layer) const;
        void load_weights(const Network::LinearLayer<input_size, output_size>& layer);

        Parameter weights;
        Parameter biases;
    };

    void pool_features(const Sample& sample);
    float compute_policy_loss(const Sample& sample);
    void compose_embeddings();
    std::vector<Parameter*> get_parameters();

    /// Feature factorization: most line features are rare, so each embedding is the sum of a residual and the
    /// embeddings of shared factors.
    Parameter line_residuals_;
    Parameter factor_embeddings_;
    std::vector<std::vector<int>> factor_indices_;
    std::vector<LineFeatureIndexer::Index> opponent_indices_;  ///< Each feature with the colours swapped.
    EmbeddingMatrix base_embeddings_;                          ///< Set by `load_network`, and not trained.
    EmbeddingMatrix line_embeddings_;

    Parameter feature_bias_;
    LinearLayer<Network::shared_input_size, hidden_size> shared_layer_;
    LinearLayer<hidden_size, hidden_size> value_hidden_layer_;
    LinearLayer<hidden_size, 2 * feature_width> policy_query_layer_;
    LinearLayer<hidden_size, 1> value_output_layer_;
    Parameter distance_biases_;

    /// Cached by `run_forward` for the backward pass.
    struct {
        std::vector<Vector<2 * feature_width>> features{cell_count};
        Vector<Network::shared_input_size> input;
        Vector<hidden_size> shared;
        Vector<hidden_size> value_hidden;
        Vector<2 * feature_width> query;
        Eigen::Vector<float, cell_count> policy;
    } activations_;
};

}  // namespace fivefold::engine
