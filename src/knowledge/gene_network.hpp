#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "knowledge/event.hpp"
#include "knowledge/statement.hpp"
#include "tutti/evidence_filter.hpp"

namespace tutti::discovery {

/// A place in a list of genes, or of a network's nodes.
using Gene = std::uint32_t;

struct Interaction {
    Gene source = 0;
    Gene target = 0;
    std::size_t mentions = 0;
    bool is_curated = false;
    bool has_own_statement = false;  ///< one with no third agent
    std::vector<Citation> citations{};
};

/// Unsigned edges between names, which are kept in upper case.
struct GeneNetwork {
    std::vector<std::string> names{};
    std::vector<Interaction> edges{};
};

class NetworkBuilder {
public:
    enum class Edges : std::uint8_t {
        regulations,  ///< directed, so without binding; those that were only read keep citations
        any,          ///< undirected
    };
    /// A file of read edges may have no way to say so itself.
    enum class Origin : std::uint8_t { as_stated, read };

    NetworkBuilder(Edges edges, EvidenceFilter filter) : kind_(edges), filter_(filter) {}

    void add(const Statement& statement, Origin origin = Origin::as_stated);
    GeneNetwork finish() &&;

private:
    Gene node(const std::string& name);
    Interaction& edge(Gene source, Gene target);

    Edges kind_;
    EvidenceFilter filter_;
    GeneNetwork network_;
    std::unordered_map<std::string, Gene> nodes_;
    std::unordered_map<std::uint64_t, std::size_t> places_;
};

GeneNetwork curated_part(const GeneNetwork& network);

}  // namespace tutti::discovery
