#include "features/common/network_inputs.hpp"

namespace tutti {

void add_evidence_filter(OptionList& list, EvidenceFilter& filter) {
    list.number("--min-belief", filter.min_belief, 0, 1,
                "Leave out what was read and is believed less");
    list.count("--min-evidence", filter.min_mentions, 1, 1'000'000'000,
               "Leave out what was read fewer times");
}

void stream_statements(Inputs& inputs, const std::string& role,
                       const std::vector<std::string>& paths, const Ontology& ontology,
                       std::vector<std::string>& warnings,
                       const std::function<void(const Statement&)>& take) {
    const auto rejections = read_statements(inputs, role, paths, ontology, take);
    if (!rejections.empty()) warnings.push_back(rejection_warning(rejections));
}

}  // namespace tutti
