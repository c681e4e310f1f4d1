#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/error.hpp"
#include "tutti/sign.hpp"

namespace tutti {

/// A molecule or process, as a paper names it.
struct Entity {
    std::string name;
    std::string type{};
    std::string id{};
    std::vector<std::string> compartment{};  ///< the keys of its name and its id
};

/// A sentence or a database record behind an edge.
struct Citation {
    std::string statement;  ///< its hash; empty for a row of an event list
    std::optional<double> belief;
    std::string source;  ///< the reader or database
    std::string paper;
    std::string sentence;

    bool operator==(const Citation&) const = default;
};

inline constexpr std::size_t most_citations = 30;
inline constexpr std::size_t most_sentences = 5;

/// Leaves the best `most_citations`: by belief, then those with a sentence, whatever their order.
void keep_best(std::vector<Citation>& citations);

/// One report that an entity raises or lowers another.
struct Event {
    Entity regulator;
    Entity regulated;
    Sign sign = Sign::positive;
    std::vector<std::string> papers{};
    std::vector<std::string> sentences{};
    std::optional<double> score{};
    bool direct = false;
    std::vector<std::string> cell_line{};  ///< keys
    /// If it comes from a statement; else its papers and sentences are all that is known.
    std::vector<Citation> citations{};
};

/// A row of an event list that could not be used without guessing.
struct SkippedEvent {
    Place place;
    std::string regulator;
    std::string regulated;
    std::string reason;
};

struct EventList {
    std::vector<Event> events;
    std::vector<SkippedEvent> skipped;
};

/// Its own citations or, for a row of a list, its sentences: with their paper if that is certain.
std::vector<Citation> citations_of(const Event& event);

/// The distinct paper ids in a cell, each in one spelling whichever reader wrote it.
std::vector<std::string> paper_ids(std::string_view list);

/// Exchanges regulator and regulated in every event.
void reverse_events(std::vector<Event>& events);

}  // namespace tutti
