#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/csv/csv_bookkeeping.hpp"
#include "core/formats/import/imports.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

// Steps through the messages of a text, split into atoms as Pd does.
class TextMessages {
 public:
  explicit TextMessages(std::string_view bytes)
      : rest_(bytes), by_lines_(!trimmed(bytes).ends_with(';')) {}

  bool next() {
    atoms_.clear();
    has_key_ = false;
    while (!rest_.empty()) {
      const char c = rest_.front();
      if (c != ';' && c != ',' && white_space.find(c) == std::string_view::npos) {
        if (atoms_.empty()) start_ = rest_;
        atoms_.push_back(take_atom());
        if (atoms_.size() > limits::features + 3) limits::check(0, atoms_.size(), 0);
        continue;
      }
      rest_.remove_prefix(1);
      if (c == ',' && (std::exchange(has_key_, true) || atoms_.size() != 1))
        fail("a comma can only follow the key of a [coll] entry");
      if ((c == ';' || (by_lines_ && (c == '\n' || c == '\r'))) && !atoms_.empty()) break;
    }
    return !atoms_.empty();
  }

  [[nodiscard]] const std::vector<Label>& atoms() const { return atoms_; }
  [[nodiscard]] bool has_key() const { return has_key_; }
  [[nodiscard]] bool by_lines() const { return by_lines_; }
  [[nodiscard]] std::string_view start() const { return start_; }

 private:
  // Pd protects a character with a backslash, and Max puts quotes round a symbol.
  Label take_atom() {
    const bool quoted = rest_.front() == '"' && rest_.find('"', 1) < rest_.find('\n');
    const std::string_view ends = quoted ? "\"" : " \t\r\n\f\v;,";
    bool plain = !quoted;
    std::string word;
    std::size_t i = quoted ? 1 : 0;
    for (; i < rest_.size() && ends.find(rest_[i]) == std::string_view::npos; ++i) {
      if (rest_[i] == '\\' && i + 1 < rest_.size()) {
        plain = false;
        ++i;
      }
      word += rest_[i];
    }
    rest_.remove_prefix(std::min(i + (quoted ? 1 : 0), rest_.size()));
    if (const std::optional<Real> number = plain ? number_in(word) : std::nullopt) return *number;
    check_label_text(word);
    return word;
  }

  std::string_view rest_;
  bool by_lines_;  // saved with -c
  std::string_view start_ = rest_;
  std::vector<Label> atoms_;
  bool has_key_ = false;
};

bool is_symbol(const Label& atom) { return std::holds_alternative<std::string>(atom); }

// What the messages have in common tells where their labels are.
struct TextSurvey {
  std::size_t rows = 0;
  std::size_t length = 0;
  bool all_added = true;     // each starts with `add`
  bool all_lists = true;     // or with `list`
  bool whole_firsts = true;  // the first atoms are whole numbers
  bool symbol_first = false;
  bool symbol_second = false;
  bool symbol_last = false;
  bool keyed = false;
  std::set<Label> firsts;  // as many as there could be classes, and one more

  [[nodiscard]] bool has_symbol_labels() const {
    return symbol_second || symbol_last || (symbol_first && !all_lists);
  }

  void note(const TextMessages& message) {
    const std::vector<Label>& atoms = message.atoms();
    limits::check(++rows, 0, 0);
    length = atoms.size();
    all_added = all_added && atoms[0] == Label("add");
    all_lists = all_lists && atoms[0] == Label("list");
    const Real* first = std::get_if<Real>(atoms.data());
    whole_firsts = whole_firsts && first != nullptr && *first == std::floor(*first);
    symbol_first = symbol_first || first == nullptr;
    symbol_second = symbol_second || (length > 1 && is_symbol(atoms[1]));
    symbol_last = symbol_last || is_symbol(atoms.back());
    keyed = keyed || message.has_key();
    if (firsts.size() <= limits::classes) firsts.insert(atoms[0]);
  }
};

struct TextLayout {
  std::size_t skipped;  // atoms before the label and the features
  bool label_last;
};

TextLayout text_layout(const TextSurvey& survey, bool by_lines) {
  if ((survey.all_added || survey.all_lists) && survey.length > 2) return {1, false};
  const bool firsts_repeat =
      survey.firsts.size() < survey.rows && survey.firsts.size() <= limits::classes;
  if (survey.keyed && (survey.symbol_second || survey.symbol_last))
    return {1, !survey.symbol_second};
  if (survey.keyed && !survey.symbol_first && !firsts_repeat) {
    fail_unlabelled(survey.rows, survey.length - 1,
                    "the keys are row numbers, so each entry needs a label after its key");
  }
  if (survey.symbol_last && !survey.symbol_first) return {0, true};
  // Rows of bare numbers without semicolons are what timbreID writes.
  if (by_lines && !survey.keyed && !survey.symbol_first &&
      !(survey.whole_firsts && firsts_repeat)) {
    fail_unlabelled(survey.rows, survey.length, timbreid_remedy);
  }
  if (!survey.symbol_first && !survey.whole_firsts && !firsts_repeat) {
    fail_unlabelled(survey.rows, survey.length, "each message should start with its label");
  }
  return {0, false};
}

template <class Visit>
void for_each_message(std::string_view bytes, Visit visit) {
  TextMessages messages(bytes);
  try {
    while (messages.next()) visit(messages);
  } catch (const Error& error) {
    fail("line ", line_of(bytes, messages.start()), ": ", error.what());
  }
}

TextSurvey survey_of(std::string_view bytes) {
  TextSurvey survey;
  for_each_message(bytes, [&](const TextMessages& message) { survey.note(message); });
  return survey;
}

}  // namespace

bool is_pd_text(std::string_view bytes) {
  // CSV parts its cells with commas, semicolons or tabs; a title above it may have none.
  bool spaced = false;
  std::string_view rest = bytes.substr(0, 1U << 16U);
  for (int lines = 0; lines < 20 && !rest.empty(); ++lines) {
    const std::string_view line = take_line(rest);
    int commas = 0;
    for (std::size_t i = 0; i < line.size(); i += line[i] == '\\' ? 2 : 1) {
      if (line[i] == '\t' || (line[i] == ';' && i + 1 < line.size())) return false;
      if (line[i] == ',' && (++commas > 1 || !trimmed(bytes).ends_with(';'))) return false;
      spaced = spaced || line[i] == ' ';
    }
  }
  return spaced;
}

bool is_spaced_table(std::string_view bytes) {
  std::string_view rest = trimmed(bytes);
  if (rest.ends_with(';')) return false;
  if (rest.starts_with('#')) return true;
  std::string_view start = rest;
  if (const std::string_view first = take_word(start); first == "add" || first == "list")
    return false;
  // Messages have one symbol at most, their label, and a table has a header, file names or no
  // words.
  bool has_words = false;
  for (int lines = 0; lines < 100 && !rest.empty(); ++lines) {
    std::string_view line = take_line(rest);
    if (line.find('\\') != std::string_view::npos) return false;
    int words = 0;
    for (std::string_view word; !(word = take_word(line)).empty();) {
      if (is_word(word) && (++words > 1 || is_file_name(word))) return true;
    }
    has_words = has_words || words > 0;
  }
  return !has_words;
}

Table parse_pd_text(std::string_view bytes, const GivenLabel& as) {
  const TextSurvey survey = survey_of(bytes);
  const bool has_prefix = survey.keyed || survey.all_lists;
  if (as && survey.has_symbol_labels()) fail_as_labelled();
  const TextLayout layout = as ? TextLayout{has_prefix ? 1U : 0U, true}
                               : text_layout(survey, TextMessages(bytes).by_lines());
  const std::size_t labels = as ? 0 : 1;
  Table table;
  std::vector<Real> features;
  for_each_message(bytes, [&](const TextMessages& message) {
    const std::span<const Label> atoms = std::span(message.atoms()).subspan(layout.skipped);
    if (atoms.size() <= labels) fail("expected a label and at least one feature");
    features.clear();
    for (const Label& atom : atoms.subspan(layout.label_last ? 0 : 1, atoms.size() - labels)) {
      if (is_symbol(atom)) fail("expected a number, not ", excerpt(to_text(atom)));
      features.push_back(std::get<Real>(atom));
    }
    table.add(as.value_or(layout.label_last ? atoms.back() : atoms.front()), features);
  });
  return table;
}

Table parse_pd_text_regression(std::string_view bytes, std::size_t outputs) {
  if (survey_of(bytes).has_symbol_labels()) fail_labels_for_regression();
  if (outputs == 0)
    fail_without_outputs("save it as CSV in which each output's name starts with 'out:'");
  return with_outputs(parse_pd_text(bytes, target_label), outputs);
}

}  // namespace discern
