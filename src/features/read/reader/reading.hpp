#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "features/read/reader/lexicon.hpp"
#include "features/read/reader/paper.hpp"
#include "tutti/sign.hpp"

// What was found in one paper. Its parts refer to one another by their places in its lists.
namespace tutti::reading {

using Index = std::uint32_t;

/// A modification that an entity carries.
struct State {
    std::string modification;  ///< "Phosphorylation", "Deacetylation"
    std::string site{};
    bool is_negated = false;

    bool operator==(const State&) const = default;
};

struct Entity {
    Span span;
    Index sentence = 0;
    EntityType type = EntityType::protein;
    std::string name{};  ///< the standard one, or else the text; "serine 20" in "serines 15 and 20"
    References references{};
    References alternatives{};  ///< other meanings of the text, several to a namespace
    std::string mutation{};     ///< as written: "V600E", "mutant"
    bool is_wild_type = false;
    std::vector<State> states{};
    /// Whether the name tagger took it for a single gene or protein, whatever the lexicons say.
    bool is_tagged = false;
    bool is_named_by_user = false;  ///< by a model or a rule, whose name for it is kept
};

enum class EventKind : std::uint8_t {
    modification,
    binding,
    translocation,
    transcription,
    amount,
    secretion,
    degradation,
    conversion,
    regulation,
    activation,
};

enum class Role : std::uint8_t {
    theme,
    site,
    source,
    destination,
    substrate,
    product,
    controlled,
    controller,  ///< several make a complex
};

std::string_view name_of(Role role);

struct Argument {
    Role role = Role::theme;
    Index index = 0;
    bool is_event = false;

    bool operator==(const Argument&) const = default;
};

struct Event {
    EventKind kind = EventKind::modification;
    std::string modification{};
    Sign sign = Sign::positive;
    Span trigger{};
    Index sentence = 0;
    std::string rule{};
    std::vector<Argument> arguments{};  ///< what is controlled comes first
    bool is_direct = false;
    bool is_negated = false;
    bool is_hypothesis = false;

    /// The indices of the arguments in one role.
    std::vector<Index> all(Role role) const;
};

/// "Phosphorylation", "Binding", "Negative_regulation".
std::string type_name(const Event& event);

struct SentencePlace {
    Span span;
    Index passage = 0;
};

struct Reading {
    std::vector<SentencePlace> sentences;
    std::vector<Entity> entities;  ///< by sentence, then copies in other states
    std::vector<Event> events;     ///< each after those that are its arguments
};

/// A species, cell type, cell line, organ, tissue or location near a sentence.
struct ContextMention {
    Index entity = 0;
    int distance = 0;  ///< in sentences; -1 for the paper's usual species
};

/// Finds the context of each sentence of one reading, which must outlive it.
class ContextFinder {
public:
    explicit ContextFinder(const Reading& reading);

    /// All within three sentences, the nearest first. If no species is among them, the one that the
    /// paper names most often is added.
    std::vector<ContextMention> around(Index sentence) const;

private:
    const Reading& reading_;
    std::vector<Index> mentions_;
    std::optional<Index> usual_species_;
};

/// "Positive_regulation(Phosphorylation(ERK, T202), MEK)".
std::string describe(const Reading& reading, const Event& event);

/// The mechanisms that the events state, each with its sentence. Negated events state none.
std::vector<Statement> statements_of(const Paper& paper, const Reading& reading);

}  // namespace tutti::reading
