#include "features/mine/search/miner.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include "base/core/collections.hpp"
#include "features/mine/search/dfs_code.hpp"
#include "features/mine/search/search.hpp"

namespace tutti::mining {
namespace {

/// Whether stars have so many embeddings that lists cannot pay. Molecules stay below 16.
bool has_hubs(const Database& database) {
    double links = 0;
    double stars = 0;
    for (const auto& graph : database.graphs) {
        for (Node node = 0; node < graph.size(); ++node) {
            const auto degree = static_cast<double>(graph.links(node).size());
            links += degree;
            stars += degree * degree * degree;
        }
    }
    return stars > 32 * links;
}

void add_single_nodes(const Database& database, std::size_t min_support,
                      FoundPatterns& found_patterns) {
    std::map<Label, std::uint32_t> supports;
    for (auto labels : database.original_labels) {
        sort_unique(labels);
        for (const auto label : labels) ++supports[label];
    }
    for (const auto& [label, support] : supports) {
        if (support >= min_support) found_patterns.add({{}, label, support});
    }
}

Mined frequent_patterns(Workers& workers, const Shared<Database>& database,
                        const MiningOptions& options) {
    // To be closed or maximal is a matter of the patterns one size up.
    const std::size_t margin = options.keep == Keep::all ? 0 : 1;
    const Bounds bounds{options.min_support, options.max_edges + margin,
                        options.max_nodes + margin};
    FoundPatterns start(options.max_patterns, options.max_megabytes);
    add_single_nodes(*database, options.min_support, start);

    auto found_patterns = start;
    const bool by_lists = options.strategy == Strategy::lists ||
                          (options.strategy == Strategy::automatic && !has_hubs(*database));
    if (!by_lists || !search_by_lists(workers, database, bounds, found_patterns)) {
        found_patterns = start;
        search_by_levels(workers, database, bounds, found_patterns);
    }
    const auto cannot_grow = [&](const Pattern& pattern) {
        const auto& code = pattern.code;
        return code.size() + 1 >= max_pattern_nodes && code.size() < bounds.max_edges &&
               std::ranges::count_if(code, is_forward) + 1 == max_pattern_nodes &&
               node_count(code, database->alphabet) < bounds.max_nodes;
    };
    if (!found_patterns.is_full() &&
        std::ranges::any_of(found_patterns.mined.patterns, cannot_grow)) {
        found_patterns.mined.stopped_at = Limit::nodes;
    }
    return std::move(found_patterns.mined);
}

/// Drops each pattern that one with one more edge makes redundant.
void drop_contained(const Workers& workers, std::vector<Pattern>& patterns,
                    const Alphabet& alphabet, Keep keep) {
    const auto key = [](const Pattern& pattern) { return std::tie(pattern.code, pattern.root); };
    std::ranges::sort(patterns, {}, key);
    std::vector<std::atomic<bool>> redundant(patterns.size());
    workers.for_each(patterns.size(), [&](std::size_t i) {
        const auto& whole = patterns[i];
        const auto mark = [&](const Code& code, Label root) {
            const auto part = std::ranges::lower_bound(patterns, std::tie(code, root), {}, key);
            if (part != patterns.end() && part->code == code && part->root == root &&
                (keep == Keep::maximal || part->support == whole.support)) {
                redundant[part - patterns.begin()] = true;
            }
        };
        if (whole.code.size() == 1) {
            mark({}, whole.root);
            mark({}, alphabet[kind_of(whole.code[0])].to);
            return;
        }
        Coder coder(alphabet);
        Remainder part{};
        for (std::size_t place = 0; place < whole.code.size(); ++place) {
            if (coder.remove(whole.code, place, part)) {
                mark(part.code, alphabet[kind_of(part.code[0])].from);
            }
        }
    });
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        if (redundant[i]) patterns[i].support = 0;
    }
    std::erase_if(patterns, [](const Pattern& pattern) { return pattern.support == 0; });
}

Mined selected(const Workers& workers, Mined mined, const Alphabet& alphabet,
               const MiningOptions& options) {
    auto& patterns = mined.patterns;
    if (options.keep != Keep::all) drop_contained(workers, patterns, alphabet, options.keep);
    const Bounds sizes{1, options.max_edges, options.max_nodes};
    std::erase_if(patterns, [&](const Pattern& pattern) {
        return pattern.support > options.max_support || pattern.code.size() < options.min_edges ||
               !sizes.admits(alphabet, pattern.code);
    });
    std::ranges::sort(patterns, [](const Pattern& a, const Pattern& b) {
        if (a.support != b.support) return a.support > b.support;
        if (a.code.size() != b.code.size()) return a.code.size() < b.code.size();
        return std::tie(a.code, a.root) < std::tie(b.code, b.root);
    });
    if (patterns.size() > options.top) patterns.resize(options.top);
    return mined;
}

/// Looks for a support that gives enough patterns, by bisection. A support far too low is known by
/// a small search that overflows, and the allowance grows only when no support is left to try.
Mined most_frequent(Workers& workers, const Shared<Database>& database,
                    const MiningOptions& options) {
    auto trial = options;
    auto too_high = database->graphs.size() + 1;
    for (auto allowance = 4 * options.top + 256;; allowance *= 8) {
        trial.max_patterns = std::min(allowance, options.max_patterns);
        for (auto too_low = options.min_support - 1; too_low + 1 < too_high;) {
            trial.min_support = (too_low + too_high) / 2;
            auto mined = frequent_patterns(workers, database, trial);
            const bool overflows = mined.stopped_at != Limit::none;
            const bool is_last =
                trial.min_support + 1 == too_high &&
                (mined.stopped_at != Limit::patterns || allowance >= options.max_patterns);
            if (overflows && !is_last) {
                too_low = trial.min_support;
                continue;
            }
            mined = selected(workers, std::move(mined), database->alphabet, options);
            if (overflows || mined.patterns.size() == options.top ||
                trial.min_support == options.min_support) {
                return mined;
            }
            too_high = trial.min_support;
        }
    }
}

}  // namespace

Miner::Miner(Workers& workers, const Collection& collection)
    : workers_(workers), database_(std::make_shared<Database>(collection)) {}

const Alphabet& Miner::alphabet() const {
    return database_->alphabet;
}

Mined Miner::mine(const MiningOptions& options) const {
    if (options.min_support > database_->graphs.size()) return {};
    // Which patterns are maximal changes with the support, so that must stay as given.
    if (options.top != unlimited && options.keep != Keep::maximal) {
        return most_frequent(workers_, {database_}, options);
    }
    return selected(workers_, frequent_patterns(workers_, {database_}, options), alphabet(),
                    options);
}

}  // namespace tutti::mining
