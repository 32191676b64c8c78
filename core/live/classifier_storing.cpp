#include "core/live/classifier.hpp"

namespace discern {

State Classifier::state() const {
  return {std::string(method_.name),
          configuration_.flags(),
          configuration_.sent(),
          examples_,
          machine(),
          behind_ || training_due_ || trainer_.is_learning()};
}

// A model is of use only to its own method.
void Classifier::adopt_model(const State& state) {
  MachinePtr stored = state.method == method_.name ? state.machine : nullptr;
  install(examples_, std::move(stored));
  behind_ = training_due_ = false;
  if (state.behind || !machine() || !configuration_.learns_like(state)) fall_behind();
  apply_settings();
  // They are not stored. Making them here lets the first list be answered as it was before.
  if (std::exchange(companions_due_, false)) {
    const NoDenormals no_denormals;
    install(examples_,
            with_companions(*machine(), examples_, settings(), wanted_companions(), Stop()));
  }
}

void Classifier::read(const State& state) {
  start_over(state.examples, nullptr);
  configuration_.adopt(state);
  adopt_model(state);
}

void Classifier::resume(const State& state, History history, bool flags_win) {
  configuration_.resume(state.settings, flags_win);
  history_ = std::move(history);
  for (std::deque<Step>* steps : {&history_.past, &history_.future}) {
    for (Step& step : *steps) {
      if (step.learnt && flags_win) step.learnt = {nullptr, std::nullopt, true};
    }
  }
  trainer_.cancel();
  steadier_ = {};
  install(state.examples, nullptr);
  expect_load_time_lesson();
  adopt_model(state);
}

}  // namespace discern
