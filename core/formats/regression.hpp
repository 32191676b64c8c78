// Examples for [discern.regress] in files: each row is its inputs, then its outputs.
#pragma once

#include "core/formats/document.hpp"

namespace discern {

// A lesson of our own, whose kind the learner checks, or a table whose outputs() are set.
// `request.labels` names the DataSet of FluCoMa's outputs. An Error starts with the file's name.
Document read_regression_document(const FileRequest& request);

// The same for the bytes of the files.
Document parse_regression_document(const Sources& sources);

// Throws an Error that names [discern.regress] if these bytes start a GRT, ARFF or CSV file that is
// clearly for it.
void refuse_regression_file(std::string_view start);

}  // namespace discern
