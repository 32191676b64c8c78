// The parameters that shape a model. Changing one calls for new training.
#pragma once

#include <array>

#include "core/data/settings.hpp"

namespace discern {

enum class Scale { whiten, standard, off };
enum class Rule { logistic, margin, perceptron, leastsquares };
enum class Criterion { separation, closest };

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

inline constexpr Parameter sets{.name = "sets",
                                .preset = automatic,
                                .least = 1,
                                .most = 128,
                                .help = "the separate clusters that make up each class"};
inline constexpr std::array<std::string_view, 2> criteria{"separation", "closest"};
inline constexpr Parameter criterion{.name = "criterion",
                                     .preset = automatic,
                                     .choices = criteria,
                                     .help = "how each node picks its plane"};
inline constexpr Parameter minimize{
    .name = "minimize", .help = "build the tree from the fewest planes that separate all sets"};
inline constexpr Parameter refit{
    .name = "refit", .preset = 1, .help = "fit each node's plane again on all that it separates"};

inline constexpr Parameter count{.name = "count",
                                 .preset = automatic,
                                 .least = 1,
                                 .most = 256,
                                 .help = "the most prototypes, or planes, for each class"};
inline constexpr Parameter soft{
    .name = "soft", .help = "a class scores the sum of its softmax terms, not just the largest"};

inline constexpr Parameter centres{.name = "count",
                                   .preset = automatic,
                                   .least = 1,
                                   .most = 4096,
                                   .help = "the most centres in all"};
inline constexpr Parameter width{
    .name = "width",
    .preset = automatic,
    .least = 0.01,
    .most = 100,
    .whole = false,
    .help = "the reach of a potential, where 1 is the spread of all examples"};

inline constexpr Parameter trees{
    .name = "trees", .preset = 100, .least = 1, .most = 1000, .help = "the trees that vote"};

// Those that every method takes.
inline constexpr std::array learning{&scale, &balance, &seed};

}  // namespace param

// Whether the examples and inputs are to be taken exactly as they are.
inline bool is_textbook(const Settings& settings) {
  return settings.as<Scale>(param::scale) == Scale::off;
}

}  // namespace discern
