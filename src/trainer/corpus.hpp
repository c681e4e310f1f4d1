#pragma once

#include <string>
#include <vector>

#include "features/read/reader/reader.hpp"

namespace tutti::reading {

struct Document {
    Paper paper;  ///< with its proteins given
    Standoff gold;
    std::string source;       ///< the paper that it is a section of
    bool is_partial = false;  ///< whether its corpus marks nothing but modifications
};

/// A folder or archive of .txt, .a1 and .a2 files.
std::vector<Document> read_corpus(const std::string& path, bool is_partial);

/// Both train on all documents, and return the bytes of the weights. Before that they print the
/// scores on the full corpus, each of its papers read by a classifier that has not seen it.
std::string train_names(const std::vector<Document>& documents, const Knowledge& knowledge);
std::string train_events(const std::vector<Document>& documents, const Knowledge& knowledge);

/// Prints how a reader does on documents that it was not trained on.
void print_test(const std::vector<Document>& documents, const Knowledge& knowledge);

}  // namespace tutti::reading
