#include <algorithm>

#include "base/parallel/ordered_map.hpp"
#include "features/mine/search/dfs_code.hpp"
#include "features/mine/search/embedding_lists.hpp"

namespace tutti::mining {
namespace {

/// A stretch of the depth-first order: from `start` until the search would leave its first `floor`
/// edges.
struct Shard {
    Code start;
    std::size_t floor = 0;
    std::size_t quota = 0;  ///< patterns, after which the rest is handed back

    void fields(auto&& visit) { visit(start, floor, quota); }
};

struct ShardResult {
    std::vector<Pattern> patterns;
    std::vector<Shard> rest;
    bool gave_up = false;

    void fields(auto&& visit) { visit(patterns, rest, gave_up); }
};

class ShardSearch {
public:
    ShardSearch(const Database& database, const Bounds& bounds, const Shard& shard)
        : alphabet_(database.alphabet),
          bounds_(bounds),
          shard_(shard),
          lists_(database, bounds, kind_of(shard.start.front())),
          coder_(alphabet_) {}

    ShardResult run() {
        for (const auto step : shard_.start) {
            if (!next_.empty() && !lists_.push(next_.back()++)) return {{}, {}, true};
            const auto& extensions = lists_.extensions();
            next_.push_back(std::ranges::find(extensions, step, &EmbeddingLists::Extension::step) -
                            extensions.begin());
        }
        while (result_.patterns.size() < shard_.quota) {
            if (has_next(lists_.code().size())) {
                if (!try_next()) return {{}, {}, true};
            } else if (lists_.code().size() == shard_.floor) {
                return std::move(result_);
            } else {
                lists_.pop();
                next_.pop_back();
            }
        }
        hand_back();
        return std::move(result_);
    }

private:
    /// Of the ways to begin, only the first is this shard's.
    bool has_next(std::size_t length) const {
        return next_[length] < (length == 0 ? 1 : lists_.extensions().size());
    }

    bool try_next() {
        const auto place = next_.back()++;
        const auto extension = lists_.extensions()[place];
        code_ = lists_.code();
        code_.push_back(extension.step);
        if (!bounds_.admits(alphabet_, code_) || !coder_.is_minimum(code_)) return true;
        result_.patterns.push_back({code_, alphabet_[kind_of(code_[0])].from, extension.support});
        if (code_.size() == bounds_.max_edges) return true;
        next_.push_back(0);
        // One test of a pattern in a graph costs about as much as this many entries.
        allowance_ += 4000 * std::size_t{extension.support};
        return lists_.push(place) && lists_.work() < allowance_;
    }

    /// Each shard must climb down to its start again, so only the large, shallow branches get one
    /// of their own.
    void hand_back() {
        constexpr std::size_t most_shards = 4;
        auto& rest = result_.rest;
        for (;; lists_.pop()) {
            const auto length = lists_.code().size();
            if (has_next(length)) {
                rest.push_back({lists_.code(), length});
                rest.back().start.push_back(lists_.extensions()[next_[length]].step);
            }
            if (length == shard_.floor) break;
        }
        if (rest.size() <= most_shards) return;
        const auto last_joined = rest.end() - most_shards;
        rest.front().floor = last_joined->floor;
        rest.erase(rest.begin() + 1, last_joined + 1);
    }

    const Alphabet& alphabet_;
    const Bounds& bounds_;
    const Shard& shard_;
    EmbeddingLists lists_;
    Coder coder_;
    Code code_;
    std::vector<std::size_t> next_;  ///< the extension to try next, for each prefix
    std::size_t allowance_ = 50'000'000;
    ShardResult result_;
};

struct ListJob {
    static constexpr std::string_view name = "mine by lists";
    using Unit = Shard;
    using Result = ShardResult;

    Shared<Database> database;
    Bounds bounds;

    Result operator()(const Shard& shard) const {
        return ShardSearch(*database, bounds, shard).run();
    }
    void fields(auto&& visit) { visit(database, bounds); }
};

}  // namespace

bool search_by_lists(Workers& workers, const Shared<Database>& database, const Bounds& bounds,
                     FoundPatterns& found_patterns) {
    std::vector<Shard> shards;
    for (Kind kind = 0; kind < database->alphabet.size(); ++kind) {
        if (bounds.admits(database->alphabet, kind, kind)) {
            shards.push_back({{forward_step(0, 1, kind)}});
        }
    }
    OrderedMap map(workers, ListJob{database, bounds});
    workers.progress().begin("shards of the search");
    for (std::size_t quota = 2048; !shards.empty() && !found_patterns.is_full();
         quota = std::min<std::size_t>(2 * quota, 16384)) {
        for (auto& shard : shards) {
            shard.quota = std::clamp<std::size_t>(found_patterns.room() / shards.size(), 64, quota);
        }
        for (auto& result : map(std::exchange(shards, {}))) {
            if (result.gave_up) return false;
            for (auto& pattern : result.patterns) found_patterns.add(std::move(pattern));
            append(shards, result.rest);
        }
    }
    return true;
}

JobKind list_job_kind() {
    return OrderedMap<ListJob>::kind();
}

}  // namespace tutti::mining
