#include "support/puzzle.hpp"

#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "engine/scores.hpp"
#include "model/io/convert.hpp"
#include "model/logic.hpp"
#include "support/files.hpp"
#include "support/generator.hpp"
#include "support/runs.hpp"

namespace tutti::testing {
namespace {

constexpr std::string_view event_header = "Regulator Name,Regulated Name,Sign,Paper IDs\n";
constexpr std::string_view property_header = "formula\tperturbations\tgoal\n";

template <class T>
void shuffle(std::vector<T>& items, Generator& generate) {
    for (auto left = items.size(); left > 1; --left) {
        std::swap(items[left - 1], items[generate.below(static_cast<int>(left))]);
    }
}

class InMemory : public ModelFile {
public:
    explicit InMemory(Model model) { set_model(std::move(model)); }
    std::string_view extension() const override { return {}; }
    std::string rewritten(const Model& /*extended*/) const override { return {}; }
};

std::string as_bnet(const Model& model) {
    std::string text;
    convert_model(InMemory(model), "model.bnet", 0)
        .files.front()
        .write([&](std::string_view piece) { text += piece; });
    return text;
}

std::optional<Term> without_regulator(const Term& term, ElementId id) {
    if (const auto* regulator = std::get_if<Regulator>(&term.form);
        regulator != nullptr && regulator->element == id) {
        return std::nullopt;
    }
    const auto* combination = std::get_if<Combination>(&term.form);
    if (combination == nullptr) return term;
    Combination rest{combination->kind, {}};
    for (const auto& inner : combination->terms) {
        if (const auto kept = without_regulator(inner, id)) rest.terms.push_back(*kept);
    }
    return rest.terms.empty() ? std::nullopt : std::optional(Term{rest});
}

Model without_edge(Model model, const Edge& edge) {
    auto& rule = model.elements[edge.target].rules.positive;
    const auto rest = without_regulator(as_term(rule), edge.regulator);
    rule = rest ? Rule{{{*rest}}} : Rule{};
    return model;
}

/// Under each condition the inputs are set at random and up to two other elements are mutated.
/// A readout gives a property where it settles at one level in at least nine runs of ten.
std::vector<Property> settled_levels(const Model& model, Generator& generate, int conditions,
                                     std::size_t readouts, Row steps) {
    auto watched = updatable_elements(model);
    shuffle(watched, generate);
    std::vector<Property> tried;
    for (int i = 0; i < conditions; ++i) {
        std::map<ElementId, Level> pins;
        for (int mutations = generate.below(3); mutations > 0; --mutations) {
            pins[watched[generate.below(static_cast<int>(watched.size()))]] = generate.below(2);
        }
        Condition condition;
        for (std::size_t id = 0; id < model.size(); ++id) {
            if (!model.elements[id].updatable()) pins[ElementId(id)] = generate.below(2);
        }
        for (const auto& [id, level] : pins) condition.settings.push_back({id, level});
        for (const auto id : std::span(watched).first(std::min(readouts, watched.size()))) {
            for (Level level = 0; level < 2 && !pins.contains(id); ++level) {
                tried.push_back(
                    property_from(late_level_formula(model, {id, level}, steps), model));
                tried.back().condition = condition;
            }
        }
    }
    std::vector<Property> settled;
    const auto intact = measured(model, tried, {1000}, 77);
    for (std::size_t i = 0; i < tried.size(); ++i) {
        if (intact[i].probability >= 0.9) {
            settled.emplace_back(tried[i]).goal = intact[i].probability;
        }
    }
    return settled;
}

std::string row_of(const Model& model, const Property& property) {
    return fmt::format("{}\t{}\t{}\n", property.text,
                       print_settings(property.condition.settings, model, Start::Kind::pinned),
                       property.goal.value());
}

std::string text_of(const Model& model, const Edge& edge) {
    return fmt::format("{},{},{}", model[edge.regulator].variable, model[edge.target].variable,
                       name_of(edge.sign));
}

/// The model's edges that act one way only, and the edges between unlinked elements.
std::pair<std::vector<Edge>, std::vector<Edge>> real_and_false_edges(const Model& model) {
    std::vector<Edge> real;
    std::vector<Edge> unreal;
    for (const auto target : updatable_elements(model)) {
        const auto regulators = signed_regulators_of(model, model[target]);
        for (std::size_t id = 0; id < model.size(); ++id) {
            const auto signs =
                std::ranges::count(regulators, ElementId(id), &SignedRegulator::element);
            for (const auto sign : both_signs) {
                const Edge edge{target, sign, ElementId(id)};
                if (id == target) continue;
                if (signs == 0) unreal.push_back(edge);
                if (signs == 1 &&
                    std::ranges::binary_search(regulators, SignedRegulator{edge.regulator, sign})) {
                    real.push_back(edge);
                }
            }
        }
    }
    return {real, unreal};
}

}  // namespace

Puzzle make_puzzle(Model intact, std::uint32_t seed) {
    constexpr std::size_t fewest_deleted = 3;
    constexpr std::size_t decoys_per_edge = 20;
    Generator generate(seed);
    for (auto& element : intact.elements) {
        element.starts = {{static_cast<Level>(generate.below(2))}};
    }
    auto properties = settled_levels(intact, generate, 24, 16, usual_steps(intact) / 2);
    auto [real, decoys] = real_and_false_edges(intact);
    shuffle(real, generate);
    shuffle(decoys, generate);

    // An edge matters if its loss alone raises the average error by 0.01, or by less in a
    // model with too few such edges.
    Puzzle puzzle;
    auto damaged = intact;
    std::vector<Edge> reported;
    const auto wanted =
        std::min<std::size_t>(fewest_deleted + generate.below(8), decoys.size() / decoys_per_edge);
    for (double least = 0.01; reported.size() < fewest_deleted && least > 0.001; least /= 2) {
        for (const auto& edge : real) {
            if (reported.size() == wanted || std::ranges::count(reported, edge) > 0) continue;
            if (scores_of(properties, measured(without_edge(intact, edge), properties, {200}))
                    ->average_error < least) {
                continue;
            }
            damaged = without_edge(damaged, edge);
            reported.push_back(edge);
            puzzle.deleted.insert(text_of(intact, edge));
        }
    }
    puzzle.model = as_bnet(damaged);

    append(reported, std::span(decoys).first(decoys_per_edge * reported.size()));
    shuffle(reported, generate);
    puzzle.events = event_header;
    for (std::size_t i = 0; i < reported.size(); ++i) {
        puzzle.events += fmt::format("{},paper{}\n", text_of(intact, reported[i]), i / 8);
    }

    shuffle(properties, generate);
    puzzle.properties = puzzle.kept_properties = property_header;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        (i % 10 < 3 ? puzzle.kept_properties : puzzle.properties) += row_of(intact, properties[i]);
    }
    return puzzle;
}

Puzzle make_large_puzzle(int elements, int events, std::uint32_t seed) {
    Generator generate(seed);
    Puzzle puzzle{model_header("State List 1;State List 2"),
                  std::string(event_header),
                  "formula\tscenario\n",
                  {},
                  {}};
    for (int i = 0; i < elements; ++i) {
        const std::array any{generate.below(elements), generate.below(elements),
                             generate.below(elements), generate.below(elements)};
        const auto rules =
            i % 10 == 0 ? ";" : fmt::format("v{},(v{},v{});v{}", any[0], any[1], any[2], any[3]);
        const std::array start{generate.below(2), generate.below(2), generate.below(2)};
        puzzle.model +=
            fmt::format("v{};{};2;{};;;;{};{}\n", i, rules, start[0], start[1], start[2]);
    }
    // Half of all mentions are of the model's elements, and the rest of 5,000 other entities.
    const auto name = [&] {
        return generate.chance(0.5) ? fmt::format("v{}", generate.below(elements))
                                    : fmt::format("n{}", generate.below(5000));
    };
    for (int i = 0; i < events; ++i) {
        const std::array<std::string, 3> cells{name(), name(),
                                               generate.one_of({"positive", "negative"})};
        puzzle.events += fmt::format("{},{},{},paper{}\n", cells[0], cells[1], cells[2], i / 20);
    }
    for (int i = 0; i < 30; ++i) {
        const std::array choice{generate.below(elements), generate.below(2)};
        puzzle.properties +=
            fmt::format("G[4500,5000](v{}=={})\t{}\n", choice[0], choice[1], i % 3);
    }
    return puzzle;
}

}  // namespace tutti::testing
