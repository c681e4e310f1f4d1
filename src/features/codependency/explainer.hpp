#pragma once

#include <span>
#include <vector>

#include "features/codependency/gene_pairs.hpp"

namespace tutti::discovery {

/// Finds what a network and an ontology say about pairs of genes.
class Explainer {
public:
    Explainer() = default;
    Explainer(const std::vector<std::string>& genes, const GeneNetwork& network,
              const Ontology& ontology, Seed seed);

    /// Writes the reasons that join `gene` to each of the genes.
    void explain(Gene gene, std::span<Reasons> reasons) const;

    void fields(auto&& visit) {
        visit(parents_, families_, children_, members_, all_, curated_, shuffled_, stated_);
    }

private:
    /// By node. The genes come first, then their families and the network's other names.
    using Links = std::vector<std::vector<Gene>>;

    void follow(const Links& links, Gene gene, Reasons direct, Reasons by_parent,
                std::span<Reasons> reasons) const;

    Links parents_, families_, children_, members_;
    Links all_, curated_, shuffled_, stated_;
};

}  // namespace tutti::discovery
