#include "knowledge/belief/belief_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/json_values.hpp"

namespace tutti {
namespace {

constexpr std::string_view format_name = "tutti belief model";
constexpr int format_version = 1;

std::string law_json(const ErrorLaw& law) {
    auto json = fmt::format(R"({{"form": "{}")",
                            ErrorLaw::form_names.at(static_cast<std::size_t>(law.form)));
    const auto names = parameter_names(law.form);
    for (std::size_t i = 0; i < names.size(); ++i) {
        json += fmt::format(R"(, "{}": {})", names[i], law.parameters.at(i));
    }
    return json + '}';
}

std::string feature_json(const BeliefFeature& feature) {
    return fmt::format(R"({{"kind": "{}", "of": {}, "fallback": {}}})",
                       BeliefFeature::kind_names.at(static_cast<std::size_t>(feature.kind)),
                       json_text(feature.of), feature.fallback);
}

/// A leaf is its value; another node is its feature, its threshold and its children.
std::string tree_json(const Tree& tree) {
    return fmt::format(
        "[{}]", fmt::join(mapped(tree,
                                 [](const TreeNode& node) {
                                     return node.left == 0
                                                ? fmt::format("{}", node.value)
                                                : fmt::format("[{},{},{},{}]", node.feature,
                                                              node.value, node.left, node.right);
                                 }),
                          ","));
}

double number_of(std::optional<JsonValue> value, std::string_view what, double lowest,
                 double highest) {
    double number = 0;
    if (!value || value->get(number) != simdjson::SUCCESS || number < lowest || number > highest) {
        throw InputError(fmt::format("'{}' must be a number from {} to {}", what, lowest, highest));
    }
    return number;
}

template <class Enum>
Enum choice_at(JsonValue object, std::string_view key, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, text_at(object, key));
    if (found == names.end()) {
        throw InputError(fmt::format("'{}' must be one of {}", key, fmt::join(names, ", ")));
    }
    return static_cast<Enum>(found - names.begin());
}

ErrorLaw law_of(JsonValue object) {
    ErrorLaw law{choice_at<ErrorLaw::Form>(object, "form", ErrorLaw::form_names)};
    const bool is_beta = law.form == ErrorLaw::Form::beta_binomial;
    const auto names = parameter_names(law.form);
    for (std::size_t i = 0; i < names.size(); ++i) {
        law.parameters.at(i) =
            number_of(member_of(object, names[i]), names[i], is_beta ? 1e-9 : 0, is_beta ? 50 : 1);
    }
    return law;
}

BeliefFeature feature_of(JsonValue object) {
    return {choice_at<BeliefFeature::Kind>(object, "kind", BeliefFeature::kind_names),
            text_at(object, "of"), number_of(member_of(object, "fallback"), "fallback", 0, 1e9)};
}

Tree tree_of(JsonValue list, std::size_t features) {
    const auto nodes = array_of(list, "forest");
    const double last = static_cast<double>(nodes.size()) - 1;
    Tree tree;
    for (const auto node : nodes) {
        if (!node.is_array()) {
            tree.push_back({.value = number_of(node, "a leaf", 0, 1)});
            continue;
        }
        const auto part = [&](std::size_t i, double lowest, double highest) {
            JsonValue value;
            const bool found = node.at(i).get(value) == simdjson::SUCCESS;
            return number_of(found ? std::optional(value) : std::nullopt, "a part of a node",
                             lowest, highest);
        };
        const auto next = static_cast<double>(tree.size() + 1);
        tree.push_back({static_cast<std::uint32_t>(part(0, 0, static_cast<double>(features) - 1)),
                        part(1, -1e9, 1e9), static_cast<std::uint32_t>(part(2, next, last)),
                        static_cast<std::uint32_t>(part(3, next, last))});
    }
    if (tree.empty()) throw InputError("a tree has no nodes");
    return tree;
}

BeliefModel model_of(JsonValue object) {
    if (!object.is_object() || text_at(object, "format") != format_name) {
        throw InputError("is no belief model; give the belief_model.json that tutti belief wrote");
    }
    if (number_of(member_of(object, "version"), "version", 1, 1e9) > format_version) {
        throw InputError("was made by a later tutti; update, or fit it again");
    }
    BeliefModel model{text_at(object, "name"), flag_at(object, "counts_repeats") == true
                                                   ? Repeats::count_each
                                                   : Repeats::count_once};
    if (flag_at(object, "weighs_by_paper") == true) model.repeats = Repeats::by_paper;
    if (const auto laws = member_of(object, "sources")) {
        for (const auto [source, law] : object_of(*laws, "sources")) {
            model.laws[lower_case(source)] = law_of(law);
        }
    }
    model.other_sources = law_of(member_of(object, "other_sources").value_or(object));
    model.features = mapped(items_at(object, "features"), feature_of);
    model.weights = mapped(items_at(object, "weights"), [](JsonValue weight) {
        return number_of(weight, "weights", -1e9, 1e9);
    });
    model.forest = mapped(items_at(object, "forest"),
                          [&](JsonValue tree) { return tree_of(tree, model.features.size()); });
    if (!model.features.empty() && model.forest.empty() &&
        model.weights.size() != model.features.size() + 1) {
        throw InputError("needs a weight for each feature, and an intercept");
    }
    return model;
}

}  // namespace

std::string belief_model_json(const BeliefModel& model) {
    std::vector members{
        fmt::format(R"("format": "{}")", format_name),
        fmt::format(R"("version": {})", format_version),
        fmt::format(R"("name": {})", json_text(model.name)),
        fmt::format(R"("counts_repeats": {})", model.repeats == Repeats::count_each)};
    if (model.repeats == Repeats::by_paper) members.emplace_back(R"("weighs_by_paper": true)");
    const auto add = [&](std::string_view key, std::string_view brackets,
                         const std::vector<std::string>& items) {
        if (items.empty()) return;
        members.push_back(fmt::format("\"{}\": {}\n    {}\n  {}", key, brackets[0],
                                      fmt::join(items, ",\n    "), brackets[1]));
    };
    add("sources", "{}", mapped(model.laws, [](const auto& entry) {
            return json_text(entry.first) + ": " + law_json(entry.second);
        }));
    members.push_back(R"("other_sources": )" + law_json(model.other_sources));
    add("features", "[]", mapped(model.features, feature_json));
    add("weights", "[]",
        mapped(model.weights, [](double weight) { return fmt::format("{}", weight); }));
    add("forest", "[]", mapped(model.forest, tree_json));
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

BeliefModel read_belief_model(const InputFile& file) {
    const auto text = decode_text(file);
    return parse_at({file.name}, [&] { return model_of(parse_json(text)); });
}

}  // namespace tutti
