#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "features/read/reader/reading.hpp"

// Events as the BioNLP shared tasks annotate them: nested as the sentence words them, with or
// without a cause, and with no sign turned round.
namespace tutti::reading {

struct StandoffArgument {
    std::string role;  ///< Theme, Cause, Site, ToLoc...
    Span span{};       ///< of an entity
    int event = -1;    ///< or else the place of an event
};

struct StandoffEvent {
    std::string type;
    Span trigger{};
    std::vector<StandoffArgument> arguments{};
    bool is_negated = false;
    bool is_hypothesis = false;
    Span sentence{};
    std::string rule{};
};

struct Standoff {
    std::size_t sentences = 0;
    std::vector<Span> proteins{};
    std::vector<StandoffEvent> events{};
    std::map<Span, Span> equivalents{};  ///< from a name to the first of those that mean the same

    Span canonical(Span protein) const {
        const auto found = equivalents.find(protein);
        return found == equivalents.end() ? protein : found->second;
    }
};

struct Agreement {
    std::size_t answers = 0;
    std::size_t right_answers = 0;
    std::size_t gold = 0;
    std::size_t found_gold = 0;

    Agreement& operator+=(const Agreement& other);
    /// These are percentages.
    double precision() const;
    double recall() const;
    double f1() const;
};

/// The shared task's core score, with approximate spans and approximate recursion, by event type.
std::map<std::string, Agreement> score_events(std::string_view text, const Standoff& gold,
                                              const Standoff& answer);
/// By exact span.
Agreement score_proteins(const Standoff& gold, const Standoff& answer);

}  // namespace tutti::reading
