#pragma once

#include <vector>

#include "features/read/reader/analysis.hpp"

// The shared tasks mark many more words than a model needs, such as "positive" in "CD4-positive",
// and by conventions that only examples teach. So for them the grammar proposes, guesses included,
// and a trained filter decides.
namespace tutti::reading {

/// The tasks mark single genes and proteins, but no families.
inline bool is_task_protein(const Entity& entity) {
    return entity.is_tagged && is_gene_product(entity.type);
}

/// A possible argument of a trigger.
struct Link {
    Slot slot = Slot::theme;
    Index word = 0;
    std::optional<Index> entity{};  ///< absent where the word is another trigger
    const Rule* rule = nullptr;     ///< the first that reaches it
    const Frame* frame = nullptr;   ///< in which it is an argument, if there is one
    Features features{};
};

struct Proposal {
    Index word = 0;
    const Trigger* trigger = nullptr;
    std::vector<Link> links{};
    Features features{};  ///< that tell its type
};

std::vector<Proposal> proposals_in(const Analysis& analysis, Index sentence,
                                   const Grammar& grammar);

}  // namespace tutti::reading
