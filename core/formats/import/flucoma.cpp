#include "core/formats/import/flucoma.hpp"

#include <algorithm>

#include "core/formats/cell.hpp"
#include "core/formats/import/imports.hpp"

namespace discern {
namespace {

const Json::object_t& entries_of(const Json& set) {
  static const Json::object_t& none = *new Json::object_t();
  const bool is_set =
      set.contains("cols") && (set.contains("data") ? set["data"].is_object() : set.size() == 1);
  if (!is_set)
    fail("this JSON is no training set of discern, FluCoMa or SP-Tools; it may be a trained model");
  return set.contains("data") ? set["data"].get_ref<const Json::object_t&>() : none;
}

// Arrays of numbers are packed, so any other holds a label. SP-Tools' clusters are bare strings.
bool holds_labels(const Json::object_t& entries) {
  return !entries.empty() &&
         (entries.begin()->second.is_array() || entries.begin()->second.is_string());
}

Label label_of_entry(const Json::object_t& labels, const std::string& identifier) {
  const auto found = labels.find(identifier);
  if (found == labels.end()) fail("the LabelSet does not have it");
  const Json& label = found->second.is_array() ? found->second.at(0) : found->second;
  return label_in(label.get<std::string>(), false);
}

// Identifiers mostly end in a running number. Its order is the order of recording, which validation
// needs.
template <class Visit>
void for_each_point(const Json::object_t& points, Visit visit) {
  std::vector<const Json::object_t::value_type*> ordered;
  for (const auto& entry : points) ordered.push_back(&entry);
  std::stable_sort(ordered.begin(), ordered.end(),
                   [](const auto* a, const auto* b) { return a->first.size() < b->first.size(); });
  for (const auto* entry : ordered) {
    try {
      visit(entry->first, unpack<Real>(entry->second));
    } catch (const Error& error) {
      fail("entry ", excerpt(entry->first), ": ", error.what());
    }
  }
}

Table join(const Json::object_t& points, const Json::object_t& labels, const GivenLabel& as = {}) {
  if (holds_labels(points)) fail("expected one DataSet and one LabelSet, but both hold labels");
  if (!labels.empty() && !holds_labels(labels)) {
    fail("expected one DataSet and one LabelSet; two DataSets are regression data, for ",
         "[discern.regress]");
  }
  if (!as && points.size() != labels.size()) {
    fail("the DataSet has ", points.size(), " entries, but the LabelSet has ", labels.size());
  }
  Table table;
  for_each_point(points, [&](const std::string& identifier, const std::vector<Real>& features) {
    table.add(as ? *as : label_of_entry(labels, identifier), features);
  });
  return table;
}

Table join_outputs(const Json::object_t& inputs, const Json::object_t& outputs) {
  if (inputs.size() != outputs.size()) {
    fail("the inputs have ", inputs.size(), " entries, but the outputs have ", outputs.size());
  }
  Table table;
  std::size_t count = 0;
  for_each_point(inputs, [&](const std::string& identifier, std::vector<Real> row) {
    const auto found = outputs.find(identifier);
    if (found == outputs.end()) fail("the DataSet of outputs does not have it");
    const std::vector<Real> target = unpack<Real>(found->second);
    if (target.empty()) fail("it has no outputs");
    if (count > 0 && target.size() != count)
      fail("got ", target.size(), " outputs, but the entries before have ", count);
    count = target.size();
    row.insert(row.end(), target.begin(), target.end());
    table.add(target_label, row);
  });
  return with_outputs(std::move(table), count);
}

bool is_sp_tools(const Json& json) { return json.contains("dataset") && json.contains("labelset"); }

}  // namespace

Table table_from_flucoma(const Json& first, const Json* second, const GivenLabel& as) {
  return with_json_errors([&] {
    if (is_sp_tools(first)) {
      if (second != nullptr) fail("an SP-Tools file has its own labels; leave out the second file");
      if (as) fail_as_labelled();
      return join(entries_of(first["dataset"]), entries_of(first["labelset"]));
    }
    const Json::object_t& entries = entries_of(first);
    if (second != nullptr) {
      return holds_labels(entries) ? join(entries_of(*second), entries)
                                   : join(entries, entries_of(*second));
    }
    if (entries.empty()) return Table();
    if (holds_labels(entries))
      fail("this LabelSet has labels without features; send 'read DATASET LABELSET'");
    if (as) return join(entries, {}, as);
    fail_unlabelled(entries.size(), unpack<Real>(entries.begin()->second).size(),
                    "a FluCoMa DataSet needs its LabelSet, as in 'read DATASET LABELSET'");
  });
}

Table regression_from_flucoma(const Json& first, const Json* second, std::size_t outputs) {
  return with_json_errors([&] {
    if (is_sp_tools(first) || holds_labels(entries_of(first)) ||
        (second != nullptr && holds_labels(entries_of(*second)))) {
      fail_labels_for_regression();
    }
    if (second != nullptr) {
      Table table = join_outputs(entries_of(first), entries_of(*second));
      check_stated_outputs(table.outputs(), outputs);
      return table;
    }
    if (outputs == 0) fail_without_outputs("name a second DataSet, as in 'read INPUTS OUTPUTS'");
    return with_outputs(join(entries_of(first), {}, target_label), outputs);
  });
}

}  // namespace discern
