#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/core/enum_names.hpp"
#include "knowledge/ontology.hpp"

namespace tutti {

/// In the order in which they run. Those before `duplicates` look at one statement at a time.
enum class Step : std::uint8_t {
    hypotheses,
    negations,
    grounding,
    ambiguity,
    partners,
    grounded,
    genes,
    families,
    human,
    sites,
    duplicates,
    curations,
    indirect,
    refinements,
    min_belief,
    top_level,
    contradictions,
};

inline constexpr auto step_names = enum_names<Step>({{Step::hypotheses, "hypotheses"},
                                                     {Step::negations, "negations"},
                                                     {Step::grounding, "grounding"},
                                                     {Step::ambiguity, "ambiguity"},
                                                     {Step::partners, "partners"},
                                                     {Step::grounded, "grounded"},
                                                     {Step::genes, "genes"},
                                                     {Step::families, "families"},
                                                     {Step::human, "human"},
                                                     {Step::sites, "sites"},
                                                     {Step::duplicates, "duplicates"},
                                                     {Step::curations, "curations"},
                                                     {Step::indirect, "indirect"},
                                                     {Step::refinements, "refinements"},
                                                     {Step::min_belief, "min-belief"},
                                                     {Step::top_level, "top-level"},
                                                     {Step::contradictions, "contradictions"}});

/// A value for each step.
template <class T>
class ByStep {
public:
    T& operator[](Step step) { return values_[static_cast<std::size_t>(step)]; }
    const T& operator[](Step step) const { return values_[static_cast<std::size_t>(step)]; }

    void fields(auto&& visit) {
        for (auto& value : values_) visit(value);
    }

private:
    std::array<T, step_names.size()> values_{};
};

inline constexpr auto all_steps = [] {
    std::array<Step, step_names.size()> steps{};
    for (std::size_t i = 0; i < steps.size(); ++i) steps.at(i) = static_cast<Step>(i);
    return steps;
}();

constexpr std::string_view name_of(Step step) {
    return step_names.at(static_cast<std::size_t>(step));
}

/// Merging, linking and finding contradictions.
ByStep<bool> plain_steps();
/// Those, after the first six steps of the INDRA paper and the check of ambiguous names.
ByStep<bool> paper_steps();

/// The resources that a step needs and the ontology lacks; empty if it can run.
std::string_view missing_for(Step step, const Ontology& ontology);

/// How many statements a step took out, and how many of the rest it altered.
struct StepCount {
    std::uint64_t removed = 0;
    std::uint64_t changed = 0;

    void fields(auto&& visit) { visit(removed, changed); }
};

}  // namespace tutti
