#include "base/parallel/ordered_map.hpp"
#include "features/mine/search/counting.hpp"
#include "features/mine/search/matcher.hpp"
#include "features/mine/search/search.hpp"

namespace tutti::mining {
namespace {

/// Steps that counting one pattern in one graph may take: about a second.
constexpr std::int64_t counting_budget = 100'000'000;

struct FindJob {
    static constexpr std::string_view name = "find patterns";
    using Unit = LinkGraph;
    using Result = std::vector<Occurrence>;

    Shared<Database> database;
    std::size_t most = 0;

    Result operator()(const LinkGraph& pattern) const {
        Result found;
        if (pattern.link_count() == 0) return found;
        Matcher matcher;
        matcher.set_pattern(pattern);
        for (std::size_t graph = 0; graph < database->graphs.size() && found.size() < most;
             ++graph) {
            if (matcher.find(database->bits(graph), Matcher::Effort::full) != Match::found) {
                continue;
            }
            const auto& nodes = matcher.embedding();
            found.push_back({graph, {nodes.begin(), nodes.begin() + pattern.size()}});
        }
        return found;
    }
    void fields(auto&& visit) { visit(database, most); }
};

struct CountJob {
    static constexpr std::string_view name = "count embeddings";
    using Unit = LinkGraph;
    using Result = Counts;

    Shared<Database> database;

    Counts operator()(const LinkGraph& pattern) const {
        std::vector<std::uint64_t> counts(database->graphs.size());
        if (pattern.link_count() == 0) return counts;
        Matcher matcher;
        matcher.set_pattern(pattern);
        for (std::size_t graph = 0; graph < counts.size(); ++graph) {
            if (matcher.find(database->bits(graph), Matcher::Effort::full) != Match::found) {
                continue;
            }
            const auto count = count_embeddings(pattern, database->graphs[graph],
                                                database->alphabet, counting_budget);
            if (!count) return std::nullopt;
            counts[graph] = *count;
        }
        return counts;
    }
    void fields(auto&& visit) { visit(database); }
};

/// Those that can have no embedding with an edge come out empty.
std::vector<LinkGraph> linked(const Database& database,
                              const std::vector<LabelledGraph>& patterns) {
    return mapped(patterns, [&](const LabelledGraph& pattern) {
        return database.linked(pattern).value_or(LinkGraph{});
    });
}

std::vector<Occurrence> nodes_labelled(const Database& database, Label label, std::size_t most) {
    std::vector<Occurrence> found;
    for (std::size_t graph = 0; graph < database.graphs.size() && found.size() < most; ++graph) {
        const auto& labels = database.original_labels[graph];
        const Node node = std::ranges::find(labels, label) - labels.begin();
        if (node < labels.size()) found.push_back({graph, {node}});
    }
    return found;
}

}  // namespace

std::vector<std::vector<Occurrence>> Miner::find(const std::vector<LabelledGraph>& patterns,
                                                 std::size_t most) const {
    if (patterns.empty()) return {};
    workers_.progress().begin("finding occurrences");
    auto found = OrderedMap(workers_, FindJob{{database_}, most})(linked(*database_, patterns));
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        for (auto& [graph, nodes] : found[i]) {
            nodes.resize(patterns[i].nodes.size());
            for (auto& node : nodes) node = database_->original_nodes[graph][node];
        }
        if (patterns[i].edges.empty()) {
            found[i] = nodes_labelled(*database_, patterns[i].nodes[0], most);
        }
    }
    return found;
}

std::vector<Counts> Miner::count(const std::vector<LabelledGraph>& patterns) const {
    if (patterns.empty()) return {};
    workers_.progress().begin("counting embeddings");
    auto counts = OrderedMap(workers_, CountJob{{database_}})(linked(*database_, patterns));
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        if (!patterns[i].edges.empty()) continue;
        counts[i] = mapped(database_->original_labels, [&](const auto& labels) -> std::uint64_t {
            return std::ranges::count(labels, patterns[i].nodes[0]);
        });
    }
    return counts;
}

std::vector<Counts> Miner::count_distinct(const std::vector<LabelledGraph>& patterns) const {
    auto counts = count(patterns);
    const auto shapes = linked(*database_, patterns);
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        auto& own = counts[i];
        if (!own || shapes[i].link_count() == 0) continue;
        if (const auto symmetries =
                count_embeddings(shapes[i], shapes[i], alphabet(), counting_budget)) {
            for (auto& count : *own) count /= *symmetries;
        } else {
            own.reset();
        }
    }
    return counts;
}

std::vector<JobKind> Miner::job_kinds() {
    return {list_job_kind(), level_job_kind(), OrderedMap<FindJob>::kind(),
            OrderedMap<CountJob>::kind()};
}

}  // namespace tutti::mining
