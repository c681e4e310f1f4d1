#include "features/read/reader/reading.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"

namespace tutti::reading {
namespace {

constexpr Index context_window = 3;

}  // namespace

std::string_view name_of(Role role) {
    constexpr auto names =
        std::to_array<std::string_view>({"theme", "site", "source", "destination", "substrate",
                                         "product", "controlled", "controller"});
    return names.at(static_cast<std::size_t>(role));
}

std::vector<Index> Event::all(Role role) const {
    std::vector<Index> found;
    for (const auto& argument : arguments) {
        if (argument.role == role) found.push_back(argument.index);
    }
    return found;
}

std::string type_name(const Event& event) {
    constexpr auto names = std::to_array<std::string_view>(
        {"", "Binding", "Translocation", "Transcription", "Amount", "Secretion", "DecreaseAmount",
         "Conversion", "_regulation", "_activation"});
    if (event.kind == EventKind::modification) return event.modification;
    std::string name(names.at(static_cast<std::size_t>(event.kind)));
    if (event.kind < EventKind::regulation) return name;
    return (event.sign == Sign::positive ? "Positive" : "Negative") + name;
}

std::string describe(const Reading& reading, const Event& event) {
    const auto arguments = mapped(event.arguments, [&](const Argument& argument) {
        const auto text = argument.is_event ? describe(reading, reading.events[argument.index])
                                            : reading.entities[argument.index].name;
        const bool is_main = argument.role == Role::theme || argument.role == Role::controlled;
        return is_main ? text : fmt::format("{}: {}", name_of(argument.role), text);
    });
    return fmt::format("{}({})", type_name(event), joined(arguments, ", "));
}

ContextFinder::ContextFinder(const Reading& reading) : reading_(reading) {
    std::map<std::string_view, int> counts;
    int most = 0;
    for (Index i = 0; i < reading.entities.size(); ++i) {
        const auto& entity = reading.entities[i];
        const bool is_context =
            entity.type == EntityType::location || entity.type >= EntityType::species;
        if (!is_context || entity.references.empty()) continue;
        mentions_.push_back(i);
        if (entity.type == EntityType::species && ++counts[entity.references[0].id] > most) {
            ++most;
            usual_species_ = i;
        }
    }
}

std::vector<ContextMention> ContextFinder::around(Index sentence) const {
    const auto sentence_of = [&](Index entity) { return reading_.entities[entity].sentence; };
    std::vector<ContextMention> near;
    bool has_species = false;
    const auto first = sentence - std::min(sentence, context_window);
    for (auto mention = std::ranges::lower_bound(mentions_, first, {}, sentence_of);
         mention != mentions_.end() && sentence_of(*mention) <= sentence + context_window;
         ++mention) {
        near.push_back({*mention, std::abs(static_cast<int>(sentence_of(*mention) - sentence))});
        has_species = has_species || reading_.entities[*mention].type == EntityType::species;
    }
    std::ranges::stable_sort(near, {}, &ContextMention::distance);
    if (!has_species && usual_species_) near.push_back({*usual_species_, -1});
    return near;
}

}  // namespace tutti::reading
