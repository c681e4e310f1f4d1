#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "base/parallel/workers.hpp"
#include "features/mine/search/pattern.hpp"
#include "tutti/mine.hpp"

namespace tutti::mining {

struct MiningOptions {
    std::size_t min_support = 1;
    std::size_t max_support = unlimited;
    std::size_t min_edges = 0;
    std::size_t max_edges = unlimited;
    std::size_t max_nodes = unlimited;
    std::size_t top = unlimited;
    Keep keep = Keep::all;
    Strategy strategy = Strategy::automatic;
    std::size_t max_patterns = 1'000'000;
    std::size_t max_megabytes = 2000;
};

/// What ended a search before it had found everything.
enum class Limit : std::uint8_t { none, patterns, memory, nodes };

struct Mined {
    std::vector<Pattern> patterns{};  ///< by falling support, then by size
    Limit stopped_at = Limit::none;
};

/// A pattern's place in one graph.
struct Occurrence {
    std::size_t graph = 0;
    std::vector<Node> nodes{};  ///< for each of the pattern's

    void fields(auto&& visit) { visit(graph, nodes); }
};

/// For each graph; absent if there are too many to count, in 63 bits or in bounded work.
using Counts = std::optional<std::vector<std::uint64_t>>;

class Database;

/// Searches one collection, on all ranks and threads. Patterns that are given to it must be
/// connected, and use the collection's numbers for labels.
class Miner {
public:
    Miner(Workers& workers, const Collection& collection);

    const Alphabet& alphabet() const;

    Mined mine(const MiningOptions& options) const;

    /// One occurrence in each of the first `most` graphs that hold the pattern.
    std::vector<std::vector<Occurrence>> find(const std::vector<LabelledGraph>& patterns,
                                              std::size_t most = unlimited) const;

    /// Counts the one-to-one assignments of each pattern's nodes and edges.
    std::vector<Counts> count(const std::vector<LabelledGraph>& patterns) const;

    /// The same without symmetric repeats: divided by the pattern's automorphisms.
    std::vector<Counts> count_distinct(const std::vector<LabelledGraph>& patterns) const;

    static std::vector<JobKind> job_kinds();

private:
    Workers& workers_;
    std::shared_ptr<Database> database_;
};

}  // namespace tutti::mining
