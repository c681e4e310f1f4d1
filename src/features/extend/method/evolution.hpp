#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "features/extend/method/moves.hpp"
#include "features/extend/method/selection.hpp"

namespace tutti {

/// A population of extensions within `max_edges`, bred for the least error plus cost.
class Evolution {
public:
    struct Shape {
        std::size_t population;
        std::size_t elite;
        std::uint64_t runs;  ///< for each individual's fitness
    };

    Evolution(const Task& task, const Moves& moves);

    /// Breeds and scores one generation, which includes the `immigrants`; the first is random.
    /// Returns false once there is little else to try.
    bool advance(Shape shape, const std::vector<Extension>& immigrants = {});

    /// Every extension that could ever be bred, unless there may be more than `most`.
    std::optional<std::vector<Proposal>> all_within(std::size_t most) const;

    /// The present generation, to be raced.
    std::vector<Proposal> proposals() const;

private:
    std::set<Extension> offspring(Shape shape, const std::vector<Extension>& immigrants);
    const Extension& parent();
    Extension crossed();
    void mutate(Extension& child);
    Extension trimmed(const Extension& child);

    const Task& task_;
    const Moves& moves_;
    RandomStream random_;
    std::vector<Edge> genes_;
    std::vector<Candidate> population_;  ///< best first
    std::size_t generation_ = 0;
};

}  // namespace tutti
