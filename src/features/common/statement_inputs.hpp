#pragma once

#include <functional>
#include <string>
#include <vector>

#include "features/common/inputs.hpp"
#include "features/common/option_list.hpp"
#include "knowledge/io/statement_file.hpp"
#include "knowledge/ontology.hpp"

// What the commands that take statements or resources share.
namespace tutti {

/// `--resources`; `use` ends its help text.
Option& add_resources(OptionList& list, std::vector<std::string>& paths, std::string_view use);

/// Throws if paths are given and hold no resources. Without paths, the ontology knows nothing.
Ontology load_resources(Inputs& inputs, const std::vector<std::string>& paths);

/// The files that the paths stand for. A folder of our own results stands for its statements.
std::vector<FileGroup> statement_files(Inputs& inputs, const std::string& role,
                                       const std::vector<std::string>& paths);

/// A statement that has no belief gets the default one for its own mentions.
void ensure_belief(Statement& statement);

/// Streams the statements of files in any format, in order, each with a belief. Returns the records
/// that were rejected; if all of them were, it throws.
std::vector<Rejection> read_statements(Inputs& inputs, const std::string& role,
                                       const std::vector<std::string>& paths,
                                       const Ontology& ontology,
                                       const std::function<void(Statement&&)>& take);

/// "rejected 3 records, the first at ...", for a list that is not empty.
std::string rejection_warning(const std::vector<Rejection>& rejections);
/// Throws if records were rejected and none was taken.
void require_statements(std::size_t taken, const std::vector<Rejection>& rejections);

}  // namespace tutti
