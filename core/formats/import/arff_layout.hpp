// What each attribute of an ARFF file stands for.
#pragma once

#include "core/formats/import/imports.hpp"

namespace discern::arff {

struct Attribute {
  enum class Type { numeric, nominal, other };

  std::string name;
  Type type;
  std::string implied;                    // what a sparse row means by leaving it out
  std::vector<std::string> choices = {};  // of a nominal one
};

bool lists_numbers(const Attribute& attribute);

struct Layout {
  std::vector<std::size_t> features = {};  // for regression, the inputs and then the outputs
  std::size_t outputs = 0;
  std::optional<std::size_t> label = {};
  std::optional<std::size_t> take = {};
  bool zero_is_no_class = false;
};

bool has_classes(const std::vector<Attribute>& attributes);

// `config` is Wekinator's inputConfig.xml, or empty.
Layout classification_layout(const std::vector<Attribute>& attributes, std::string_view config,
                             bool is_labelled, Notes& notes);
Layout regression_layout(const std::vector<Attribute>& attributes, std::string_view config,
                         std::size_t outputs, Notes& notes);

}  // namespace discern::arff
