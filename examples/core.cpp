// Classifies with the core alone.
//
//   make core
//   c++ -std=c++20 -I. examples/core.cpp build/libdiscern-core.a -pthread
#include <iostream>

#include "core/live/classifier.hpp"

int main() try {
  using Features = std::vector<discern::Real>;
  discern::Classifier classifier(discern::auto_method);

  // The last argument is your clock in milliseconds, by which examples are grouped into takes.
  classifier.add("kick", Features{0.9F, 0.1F}, 0);
  classifier.add("snare", Features{0.2F, 0.8F}, 1000);

  // Training runs on other threads. An audio program would call poll() now and then, and not wait.
  while (classifier.busy()) {
    if (!classifier.poll()) classifier.wait();
  }

  const discern::Answer answer = classifier.classify(Features{0.8F, 0.2F});
  if (answer.kind != discern::Answer::Kind::label) return 1;
  std::cout << discern::to_text(classifier.examples().classes()[answer.class_index].label) << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
