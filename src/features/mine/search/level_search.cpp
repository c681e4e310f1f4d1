#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/parallel/ordered_map.hpp"
#include "features/mine/search/dfs_code.hpp"
#include "features/mine/search/matcher.hpp"
#include "features/mine/search/search.hpp"

namespace tutti::mining {
namespace {

using ShortNode = std::uint16_t;

/// A frequent pattern, with one embedding in each graph that holds it.
struct Witnessed {
    Code code;
    std::vector<std::uint32_t> graphs{};
    /// Of no use in a graph whose nodes do not fit in 16 bits.
    std::vector<ShortNode> embeddings{};

    std::size_t bytes() const { return 4 * graphs.size() + 2 * embeddings.size(); }
    void fields(auto&& visit) { visit(code, graphs, embeddings); }
};

/// The frequent patterns with one number of edges, in order of code.
using Level = std::vector<Witnessed>;

/// Finds which graphs hold a pattern, given the level below it.
class SupportTest {
public:
    SupportTest(const Database& database, const Bounds& bounds, const Level& below)
        : database_(database), bounds_(bounds), below_(below), coder_(database.alphabet) {}

    void add_if_frequent(const Code& code, Level& level) {
        if (!bounds_.admits(database_.alphabet, code) || !coder_.is_minimum(code) ||
            !find_parts(code)) {
            return;
        }
        pattern_.assign(code, database_.alphabet);
        matcher_.set_pattern(pattern_);
        embeddings_.resize(trials_.size() * pattern_.size());
        for (auto& part : parts_) {
            const auto [from, to, kind] = part.remainder.missing;
            part.copies = pattern_.copies(from, to, kind);
        }
        // Hard cases wait, since the easy ones often show that the pattern is too rare.
        slack_ = trials_.size() - bounds_.min_support;
        if (!settle(Matcher::Effort::brief) || !settle(Matcher::Effort::full)) return;

        auto& found = level.emplace_back(Witnessed{code});
        found.graphs.reserve(bounds_.min_support + slack_);
        found.embeddings.reserve((bounds_.min_support + slack_) * pattern_.size());
        for (std::size_t i = 0; i < trials_.size(); ++i) {
            if (trials_[i].match != Match::found) continue;
            found.graphs.push_back(trials_[i].graph);
            append(found.embeddings, embedding_of(i));
        }
    }

private:
    struct Part {
        Remainder remainder;
        const Witnessed* known;
        std::uint32_t copies = 0;  ///< of the missing edge, in the whole pattern
        std::size_t cursor = 0;
    };

    struct Trial {
        std::uint32_t graph;
        Match match = Match::undecided;
    };

    std::span<ShortNode> embedding_of(std::size_t trial) {
        return std::span(embeddings_).subspan(trial * pattern_.size(), pattern_.size());
    }

    /// Only a graph that holds every part with one edge fewer is worth a trial.
    bool find_parts(const Code& code) {
        parts_.clear();
        trials_.clear();
        if (code.size() == 1) {
            for (std::uint32_t graph = 0; graph < database_.graphs.size(); ++graph) {
                trials_.push_back({graph});
            }
            return true;
        }
        for (std::size_t place = 0; place < code.size(); ++place) {
            if (!coder_.remove(code, place, remainder_)) continue;
            const auto known =
                std::ranges::lower_bound(below_, remainder_.code, {}, &Witnessed::code);
            if (known == below_.end() || known->code != remainder_.code) return false;
            keep_trials_in(known->graphs);
            if (trials_.size() < bounds_.min_support) return false;
            parts_.push_back(
                {{{}, remainder_.nodes, remainder_.missing, remainder_.lost_node}, &*known});
        }
        return true;
    }

    void keep_trials_in(const std::vector<std::uint32_t>& graphs) {
        if (parts_.empty()) {
            for (const auto graph : graphs) trials_.push_back({graph});
            return;
        }
        auto next = graphs.begin();
        std::erase_if(trials_, [&](const Trial& trial) {
            while (next != graphs.end() && *next < trial.graph) ++next;
            return next == graphs.end() || *next != trial.graph;
        });
    }

    /// Whether the missing edge can be added to a part's embedding as it stands.
    bool completes(Part& part, std::uint32_t graph, std::span<ShortNode> embedding) const {
        const auto& own = database_.graphs[graph];
        if (own.size() > std::numeric_limits<ShortNode>::max()) return false;
        while (part.known->graphs[part.cursor] != graph) ++part.cursor;
        const auto& [code, nodes, missing, lost_node] = part.remainder;
        const auto size = embedding.size() - (lost_node ? 1 : 0);
        const auto witness = std::span(part.known->embeddings).subspan(part.cursor * size, size);
        for (std::size_t i = 0; i < size; ++i) embedding[nodes[i]] = witness[i];
        if (!lost_node) {
            return own.copies(embedding[missing.from], embedding[missing.to], missing.kind) >=
                   part.copies;
        }
        const auto links = own.links(embedding[missing.from], missing.kind);
        const auto vacant = std::ranges::find_if(links, [&](const Link& link) {
            return std::ranges::find(witness, link.to) == witness.end();
        });
        if (vacant != links.end()) embedding[missing.to] = vacant->to;
        return vacant != links.end();
    }

    /// False once the least support is out of reach.
    bool settle(Matcher::Effort effort) {
        for (std::size_t i = 0; i < trials_.size(); ++i) {
            auto& trial = trials_[i];
            if (trial.match != Match::undecided) continue;
            const auto embedding = embedding_of(i);
            if (effort == Matcher::Effort::brief && std::ranges::any_of(parts_, [&](Part& part) {
                    return completes(part, trial.graph, embedding);
                })) {
                trial.match = Match::found;
                continue;
            }
            trial.match = matcher_.find(database_.bits(trial.graph), effort);
            std::copy_n(matcher_.embedding().begin(), embedding.size(), embedding.begin());
            if (trial.match == Match::absent && slack_-- == 0) return false;
        }
        return true;
    }

    const Database& database_;
    const Bounds& bounds_;
    const Level& below_;
    Coder coder_;
    Matcher matcher_;
    Remainder remainder_{};
    LinkGraph pattern_;
    std::vector<Part> parts_;
    std::vector<Trial> trials_;
    std::vector<ShortNode> embeddings_;  ///< for each trial
    std::size_t slack_ = 0;              ///< how many more trials may fail
};

/// Every edge that could follow in a minimum code, in order.
Code rightmost_extensions(const Code& code, const Alphabet& alphabet,
                          const std::vector<Kind>& frequent) {
    Code steps;
    if (code.empty()) return mapped(frequent, [](Kind kind) { return forward_step(0, 1, kind); });
    const auto first = kind_of(code.front());
    std::vector labels{alphabet[first].from};
    for (const auto step : code) {
        if (is_forward(step)) labels.push_back(alphabet[kind_of(step)].to);
    }
    const auto path = rightmost_path(code);
    for (const auto kind : frequent) {
        const auto& facts = alphabet[kind];
        if (kind < first || facts.reverse < first || facts.from == loop_end) continue;
        for (const auto node : path) {
            if (labels[node] == facts.from && labels.size() < max_pattern_nodes) {
                steps.push_back(forward_step(node, labels.size(), kind));
            }
            if (node != path[0] && labels[path[0]] == facts.from && labels[node] == facts.to) {
                steps.push_back(backward_step(path[0], node, kind));
            }
        }
    }
    std::ranges::sort(steps);
    return steps;
}

struct LevelJob {
    static constexpr std::string_view name = "mine by levels";
    using Unit = std::pair<std::size_t, std::size_t>;  ///< a range of the level below
    using Result = Level;

    Shared<Database> database;
    Bounds bounds;
    std::vector<Kind> frequent;
    Shared<Level> below;

    Level operator()(const Unit& parents) const {
        SupportTest test(*database, bounds, *below);
        Level level;
        for (auto parent = parents.first; parent < parents.second; ++parent) {
            auto code = (*below)[parent].code;
            for (const auto step : rightmost_extensions(code, database->alphabet, frequent)) {
                code.push_back(step);
                test.add_if_frequent(code, level);
                code.pop_back();
            }
        }
        return level;
    }
    void fields(auto&& visit) { visit(database, bounds, frequent, below); }
};

Level next_level(Workers& workers, LevelJob job, FoundPatterns& found_patterns) {
    // Limits are looked at between rounds, whose size therefore may not depend on the layout.
    constexpr std::size_t units_in_round = 4096;
    const auto parents = job.below->size();
    const auto stride = std::clamp<std::size_t>(parents / 256, 1, 8);
    const auto& alphabet = job.database->alphabet;
    std::size_t bytes = 0;
    // The level below is held twice while it is sent to the other ranks.
    for (const auto& known : *job.below) bytes += 2 * known.bytes();
    OrderedMap map(workers, std::move(job));
    Level level;
    for (std::size_t next = 0; next < parents && !found_patterns.is_full();) {
        std::vector<LevelJob::Unit> units;
        for (; next < parents && units.size() < units_in_round; next += stride) {
            units.emplace_back(next, std::min(next + stride, parents));
        }
        for (auto& result : map(units)) {
            for (auto& found : result) {
                bytes += found.bytes();
                found_patterns.add({found.code, alphabet[kind_of(found.code[0])].from,
                                    static_cast<std::uint32_t>(found.graphs.size())},
                                   bytes);
                level.push_back(std::move(found));
            }
        }
    }
    return level;
}

}  // namespace

void search_by_levels(Workers& workers, const Shared<Database>& database, const Bounds& bounds,
                      FoundPatterns& found_patterns) {
    std::vector<Kind> frequent;
    for (Kind kind = 0; kind < database->alphabet.size(); ++kind) {
        if (bounds.admits(database->alphabet, 0, kind)) frequent.push_back(kind);
    }
    Level level(1);
    for (std::size_t edges = 1;
         edges <= bounds.max_edges && !level.empty() && !found_patterns.is_full(); ++edges) {
        workers.progress().begin(fmt::format("{} patterns so far; shards with {} edges",
                                             found_patterns.mined.patterns.size(), edges));
        level = next_level(
            workers, {database, bounds, frequent, {std::make_shared<Level>(std::move(level))}},
            found_patterns);
    }
}

JobKind level_job_kind() {
    return OrderedMap<LevelJob>::kind();
}

}  // namespace tutti::mining
