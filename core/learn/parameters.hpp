// The parameters that shape a model. Changing one calls for new training.
#pragma once

#include <array>

#include "core/data/settings.hpp"

namespace discern {

enum class Scale { whiten, standard, off };
enum class Rule { logistic, margin, perceptron, leastsquares };

namespace param {

inline constexpr std::array<std::string_view, 3> scales{"whiten", "standard", "off"};
inline constexpr Parameter scale{
    .name = "scale",
    .preset = automatic,
    .choices = scales,
    .help = "learn the metric; whiten; z-score; or take the features as they are"};
inline constexpr Parameter balance{
    .name = "balance",
    .preset = 1,
    .help = "classes weigh the same, however long each was recorded"};
inline constexpr Parameter seed{.name = "seed",
                                .preset = 1,
                                .most = 999'999,
                                .help = "the same examples, settings and seed give the same model"};

inline constexpr std::array<std::string_view, 4> rules{"logistic", "margin", "perceptron",
                                                       "leastsquares"};
inline constexpr Parameter rule{.name = "rule", .choices = rules, .help = "how planes are fitted"};
inline constexpr Parameter regularize{.name = "regularize",
                                      .preset = automatic,
                                      .most = 999'999,
                                      .whole = false,
                                      .help = "the penalty on large weights; more is smoother"};

inline constexpr Parameter k{
    .name = "k", .preset = automatic, .least = 1, .most = 100, .help = "the neighbours that vote"};
inline constexpr Parameter pull{.name = "pull",
                                .preset = automatic,
                                .whole = false,
                                .help = "how far each example moves towards its class's mean"};

inline constexpr std::array<std::string_view, 3> methods{"mindist", "linear", "knn"};
inline constexpr Parameter method{
    .name = "method", .preset = automatic, .choices = methods, .help = "the one method to use"};

// Those that every method takes.
inline constexpr std::array learning{&scale, &balance, &seed};

}  // namespace param
}  // namespace discern
