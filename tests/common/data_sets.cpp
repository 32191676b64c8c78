#include "tests/common/data_sets.hpp"

#include <fstream>
#include <iterator>
#include <sstream>

namespace discern::testing {
namespace {

constexpr const char* data_folder = DISCERN_SOURCE_DIR "/../shared/data/";

std::string reference_file() { return text(data_folder, "reference.tsv"); }

}  // namespace

std::string DataSet::train_file() const { return text(data_folder, name, "/train.csv"); }
std::string DataSet::test_file() const { return text(data_folder, name, "/test.csv"); }
Table DataSet::train() const { return read_table(train_file()); }
Table DataSet::test() const { return read_table(test_file()); }

bool have_data_sets() { return std::ifstream(reference_file()).good(); }

std::vector<DataSet> data_sets() {
  std::ifstream file(reference_file());
  std::string first_column;
  std::string other_columns;
  if (!std::getline(file >> first_column, other_columns)) fail("cannot read ", reference_file());
  std::istringstream header(other_columns);
  const std::vector<std::string> columns(std::istream_iterator<std::string>(header), {});

  std::vector<DataSet> sets;
  for (DataSet set; file >> set.name;) {
    for (const std::string& column : columns) file >> set.reference[column];
    if (!file) fail("bad row for ", set.name, " in ", reference_file());
    sets.push_back(set);
  }
  return sets;
}

DataSet data_set(const std::string& name) {
  for (const DataSet& set : data_sets()) {
    if (set.name == name) return set;
  }
  fail("no data set is called ", name);
}

}  // namespace discern::testing
