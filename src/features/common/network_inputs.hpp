#pragma once

#include "features/common/statement_inputs.hpp"
#include "knowledge/gene_network.hpp"

// What the commands that put a network to use share.
namespace tutti {

void add_evidence_filter(OptionList& list, EvidenceFilter& filter);

/// As `read_statements`, with any rejected records told of in `warnings`.
void stream_statements(Inputs& inputs, const std::string& role,
                       const std::vector<std::string>& paths, const Ontology& ontology,
                       std::vector<std::string>& warnings,
                       const std::function<void(const Statement&)>& take);

}  // namespace tutti
