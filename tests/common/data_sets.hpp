#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/formats/document.hpp"

// The real data, which lives beside the checkout, in ../shared/data.
namespace discern::testing {

inline Table read_table(const std::filesystem::path& path) {
  return read_document(path).into_table();
}

struct DataSet {
  std::string name;
  // Its row of reference.tsv by column: sizes, and standard classifiers' accuracy in per cent.
  std::map<std::string, double> reference;

  [[nodiscard]] std::string train_file() const;
  [[nodiscard]] std::string test_file() const;
  [[nodiscard]] Table train() const;
  [[nodiscard]] Table test() const;
};

[[nodiscard]] bool have_data_sets();
// These throw where the data is absent.
std::vector<DataSet> data_sets();
DataSet data_set(const std::string& name);

}  // namespace discern::testing
