#include "features/mine/tables.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "features/mine/search/notation.hpp"

namespace tutti {
namespace {

using namespace mining;

ResultTable pattern_table(const Collection& collection, const Survey& survey) {
    const auto& patterns = survey.mined.patterns;
    const Notation notation(collection);
    std::vector<std::string> nodes;
    std::vector<std::string> edges;
    nodes.reserve(patterns.size());
    edges.reserve(patterns.size());
    for (const auto& pattern : patterns) {
        const auto graph = graph_of(pattern, survey.alphabet);
        nodes.push_back(notation.nodes(graph));
        edges.push_back(notation.edges(graph));
    }
    ResultTable table{"patterns"};
    table.add("pattern", indices(patterns.size()), [](std::size_t i) { return i + 1; });
    table.add("support", patterns, [](const Pattern& one) { return one.support; });
    table.add("node_count", patterns,
              [&](const Pattern& one) { return node_count(one.code, survey.alphabet); });
    table.add("edge_count", patterns, [](const Pattern& one) { return one.code.size(); });
    table.columns.push_back({"nodes", std::move(nodes)});
    table.columns.push_back({"edges", std::move(edges)});
    return table;
}

ResultTable size_table(const Survey& survey) {
    std::map<std::size_t, std::size_t> sizes;
    for (const auto& pattern : survey.mined.patterns) ++sizes[pattern.code.size()];
    ResultTable table{.name = "sizes", .has_plain_file = false};
    table.add("edge_count", sizes, [](const auto& size) { return size.first; });
    table.add("patterns", sizes, [](const auto& size) { return size.second; });
    return table;
}

/// One node of one occurrence.
struct Seat {
    std::size_t owner;
    std::size_t node;
    const NamedGraph* graph;
    Node place;
};

void add_seats(std::vector<Seat>& seats, std::size_t owner, const Occurrence& occurrence,
               const Collection& collection) {
    for (std::size_t node = 0; node < occurrence.nodes.size(); ++node) {
        seats.push_back(
            {owner, node, &collection.graphs[occurrence.graph], occurrence.nodes[node]});
    }
}

void add_seat_columns(ResultTable& table, const std::vector<Seat>& seats,
                      const Collection& collection) {
    table.add("model", seats,
              [&](const Seat& seat) { return collection.models[seat.graph->model].name; });
    table.add("node", seats, [](const Seat& seat) { return seat.node; });
    table.add("id", seats, [](const Seat& seat) { return seat.graph->ids[seat.place]; });
    table.add("name", seats, [](const Seat& seat) {
        const auto& names = seat.graph->names;
        return names.empty() || names[seat.place].empty() ? seat.graph->ids[seat.place]
                                                          : names[seat.place];
    });
}

ResultTable example_table(const Collection& collection, const Survey& survey) {
    std::vector<Seat> seats;
    for (std::size_t i = 0; i < survey.examples.size(); ++i) {
        add_seats(seats, i, survey.examples[i], collection);
    }
    ResultTable table{"examples"};
    table.add("pattern", seats, [](const Seat& seat) { return seat.owner + 1; });
    add_seat_columns(table, seats, collection);
    return table;
}

ResultTable occurrence_table(const Collection& collection, const std::vector<Finding>& findings) {
    std::vector<Seat> seats;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        for (const auto& one : findings[i].occurrences) add_seats(seats, i, one, collection);
    }
    ResultTable table{"occurrences"};
    table.add("query", seats, [&](const Seat& seat) { return findings[seat.owner].name; });
    add_seat_columns(table, seats, collection);
    return table;
}

ResultTable query_table(const std::vector<Finding>& findings) {
    ResultTable table{"queries"};
    table.add("query", findings, [](const Finding& one) { return one.name; });
    table.add("nodes", findings, [](const Finding& one) { return one.nodes; });
    table.add("edges", findings, [](const Finding& one) { return one.edges; });
    table.add("graphs", findings, [](const Finding& one) { return one.graphs; });
    table.add("models", findings, [](const Finding& one) { return one.occurrences.size(); });
    table.add("embeddings", findings, [](const Finding& one) {
        return one.by_model
                   ? std::to_string(std::reduce(one.by_model->begin(), one.by_model->end()))
                   : "too many to count";
    });
    return table;
}

ResultTable feature_table(const Collection& collection, const Survey& survey) {
    ResultTable table{"features"};
    table.add("model", collection.models, [](const ModelFacts& model) { return model.name; });
    const auto add = [&](const std::string& name, const std::vector<std::uint64_t>& counts) {
        if (std::ranges::count(table.columns, name, &ResultTable::Column::name) > 0) return;
        table.add(name, counts, std::identity{});
    };
    for (std::size_t i = 0; i < survey.featured.size(); ++i) {
        add(pattern_name(survey.featured[i]), survey.features[i]);
    }
    for (const auto& finding : survey.findings) {
        if (finding.by_model) add(finding.name, *finding.by_model);
    }
    return table;
}

ResultTable neighbour_table(const Collection& collection, const std::vector<Neighbour>& pairs) {
    const auto& models = collection.models;
    ResultTable table{"neighbours"};
    table.add("model", pairs, [&](const Neighbour& pair) { return models[pair.model].name; });
    table.add("rank", pairs, [](const Neighbour& pair) { return pair.rank; });
    table.add("neighbour", pairs, [&](const Neighbour& pair) { return models[pair.other].name; });
    table.add("similarity", pairs, [](const Neighbour& pair) { return pair.similarity; });
    return table;
}

bool has_sbml(const Collection& collection) {
    return std::ranges::any_of(collection.models,
                               [](const ModelFacts& model) { return model.level > 0; });
}

using Numbers = std::vector<std::int64_t>;
using NamedNumbers = std::vector<std::pair<std::string, Numbers>>;

/// Figures of each model that add up over the collection.
NamedNumbers model_figures(const Collection& collection) {
    const Numbers zeros(collection.models.size());
    NamedNumbers figures{{"graphs", zeros}, {"nodes", zeros}, {"edges", zeros}};
    for (const auto& graph : collection.graphs) {
        figures[0].second[graph.model] += 1;
        figures[1].second[graph.model] += std::ssize(graph.nodes);
        figures[2].second[graph.model] += std::ssize(graph.edges);
    }
    if (!has_sbml(collection)) return figures;
    const auto add = [&](const char* name, const auto& figure) {
        figures.emplace_back(name, mapped(collection.models, [&](const ModelFacts& model) {
                                 return static_cast<std::int64_t>(figure(model));
                             }));
    };
    add("species", [](const ModelFacts& model) { return model.species; });
    add("reactions", [](const ModelFacts& model) { return model.reactions.size(); });
    const std::array roles{"reactant_edges", "product_edges", "modifier_edges"};
    for (std::size_t role = 0; role < roles.size(); ++role) {
        add(roles[role], [&](const ModelFacts& model) {
            std::size_t sum = 0;
            for (const auto& reaction : model.reactions) sum += reaction[role];
            return sum;
        });
    }
    return figures;
}

ResultTable model_table(const Collection& collection, const NamedNumbers& figures) {
    ResultTable table{"models"};
    table.add("model", collection.models, [](const ModelFacts& model) { return model.name; });
    if (has_sbml(collection)) {
        table.add("level", collection.models, [](const ModelFacts& model) { return model.level; });
        table.add("version", collection.models,
                  [](const ModelFacts& model) { return model.version; });
    }
    for (const auto& [name, values] : figures) table.columns.push_back({name, values});
    return table;
}

ResultTable key_figures(const NamedNumbers& figures, const Survey& survey,
                        std::size_t min_support) {
    ResultTable table{"key_figures"};
    const auto add = [&](const std::string& name, auto value) {
        table.add(name, std::array{value}, std::identity{});
    };
    add("models", figures[0].second.size());
    for (const auto& [name, values] : figures) {
        const auto sum = std::reduce(values.begin(), values.end());
        add(name, sum);
        if (name != "species" && name != "reactions") continue;
        const auto holders = std::ssize(values) - std::ranges::count(values, 0);
        add("models_with_" + name, holders);
        add("mean_" + name, static_cast<double>(sum) / static_cast<double>(holders));
    }
    add("min_support", min_support);
    add("patterns", survey.mined.patterns.size());
    add("complete", survey.mined.stopped_at == Limit::none ? 1 : 0);
    return table;
}

ResultTable class_table(const Collection& collection) {
    struct Row {
        ReactionClass roles{};
        std::size_t reactions = 0;
        std::set<const ModelFacts*> models;
    };
    std::map<ReactionClass, Row> classes;
    for (const auto& model : collection.models) {
        for (const auto& roles : model.reactions) {
            auto& row = classes[roles];
            row.roles = roles;
            ++row.reactions;
            row.models.insert(&model);
        }
    }
    auto rows = mapped(classes, [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(rows, std::greater{}, &Row::reactions);
    ResultTable table{"reaction_classes"};
    table.add("reactants", rows, [](const Row& row) { return row.roles[0]; });
    table.add("products", rows, [](const Row& row) { return row.roles[1]; });
    table.add("modifiers", rows, [](const Row& row) { return row.roles[2]; });
    table.add("reactions", rows, [](const Row& row) { return row.reactions; });
    table.add("models", rows, [](const Row& row) { return row.models.size(); });
    return table;
}

}  // namespace

Results mining_results(Provenance provenance, const Collection& collection, const Survey& survey,
                       std::size_t min_support) {
    Results results{std::move(provenance)};
    auto& tables = results.tables;
    const auto figures = model_figures(collection);
    tables.push_back(key_figures(figures, survey, min_support));
    tables.push_back(pattern_table(collection, survey));
    tables.push_back(size_table(survey));
    tables.push_back(example_table(collection, survey));
    tables.push_back(model_table(collection, figures));
    if (has_sbml(collection)) tables.push_back(class_table(collection));
    if (auto features = feature_table(collection, survey); features.columns.size() > 1) {
        tables.push_back(std::move(features));
    }
    if (!survey.neighbours.empty()) {
        tables.push_back(neighbour_table(collection, survey.neighbours));
    }
    if (!survey.findings.empty()) {
        tables.push_back(query_table(survey.findings));
        tables.push_back(occurrence_table(collection, survey.findings));
    }
    return results;
}

}  // namespace tutti
