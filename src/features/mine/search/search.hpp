#pragma once

#include "features/mine/search/database.hpp"
#include "features/mine/search/miner.hpp"

namespace tutti::mining {

/// Which patterns a search must find.
struct Bounds {
    std::size_t min_support = 1;
    std::size_t max_edges = unlimited;
    std::size_t max_nodes = unlimited;

    /// Whether a minimum code that starts with `first` can have an edge of this kind.
    bool admits(const Alphabet& alphabet, Kind first, Kind kind) const {
        return kind >= first && alphabet[kind].reverse >= first &&
               alphabet[kind].support >= min_support;
    }

    bool admits(const Alphabet& alphabet, const Code& code) const {
        return code.size() <= max_edges &&
               (code.size() < max_nodes || node_count(code, alphabet) <= max_nodes);
    }

    void fields(auto&& visit) { visit(min_support, max_edges, max_nodes); }
};

/// Gathers a search's patterns, in an order that no layout changes, until a limit is reached.
class FoundPatterns {
public:
    Mined mined;

    FoundPatterns(std::size_t max_patterns, std::size_t max_megabytes)
        : max_patterns_(max_patterns), max_bytes_(max_megabytes << 20U) {}

    /// `working_bytes` is what the search holds besides.
    void add(Pattern pattern, std::size_t working_bytes = 0) {
        if (is_full()) return;
        bytes_ += sizeof(Pattern) + pattern.code.size() * bytes_per_edge;
        if (mined.patterns.size() == max_patterns_) {
            mined.stopped_at = Limit::patterns;
        } else if (bytes_ + working_bytes > max_bytes_) {
            mined.stopped_at = Limit::memory;
        } else {
            mined.patterns.push_back(std::move(pattern));
        }
    }

    bool is_full() const { return mined.stopped_at != Limit::none; }
    std::size_t room() const { return max_patterns_ - mined.patterns.size(); }

private:
    /// In the code, and later in the tables.
    static constexpr std::size_t bytes_per_edge = 40;

    std::size_t max_patterns_;
    std::size_t max_bytes_;
    std::size_t bytes_ = 0;
};

/// Both add the patterns that have edges. This one gives up, and returns false, if it meets so many
/// embeddings that the other would be faster.
bool search_by_lists(Workers& workers, const Shared<Database>& database, const Bounds& bounds,
                     FoundPatterns& found_patterns);
void search_by_levels(Workers& workers, const Shared<Database>& database, const Bounds& bounds,
                      FoundPatterns& found_patterns);

JobKind list_job_kind();
JobKind level_job_kind();

}  // namespace tutti::mining
