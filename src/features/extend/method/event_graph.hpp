#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bltl/property.hpp"
#include "features/extend/method/event_class.hpp"
#include "features/extend/method/matcher.hpp"
#include "model/extension.hpp"

namespace tutti {

/// Whether a reported edge can be added.
enum class Standing : std::uint8_t {
    novel,
    known,             ///< the baseline has it
    contradiction,     ///< the baseline has it with the other sign only
    self_regulation,   ///< mostly a protein's forms or genes read as one name
    into_truth_table,  ///< its target has no rule to join
    unnamed,  ///< one end is "none" or "unknown", which would tie unrelated events together
};

/// All events that come to the same signed edge once their names are matched.
struct Link {
    Edge edge;  ///< joined by OR
    Standing standing = Standing::novel;
    EventClass kind = EventClass::self_regulation;
    std::size_t reports = 0;
    std::vector<std::string> papers{};
    std::vector<std::string> sentences{};  ///< a few of them
    std::optional<double> belief{};        ///< the best score among its events, from 0 to 1
    std::vector<Citation> citations{};     ///< the best first, and at most `most_citations`
    /// The loose matches of its events' names, as places in `EventGraph::matches`.
    std::vector<std::size_t> loose_matches{};

    /// From 0 to 1: its belief, times a half for one paper, three quarters for two, and so on.
    double support() const;
};

/// What became of one spelling and id.
struct NameMatch {
    Entity entity;
    ElementId element;
    MatchedBy by = MatchedBy::nothing;
    std::vector<ElementId> rivals{};  ///< other elements that fit as well
    std::size_t mentions = 0;
};

/// Signs that a list has regulator and regulated the wrong way round.
struct DirectionCheck {
    std::size_t along_model = 0;
    std::size_t against_model = 0;
    std::size_t onto_processes = 0;
    std::size_t from_processes = 0;
    std::size_t edges = 0;  ///< all of them, most of which show no direction

    bool looks_reversed() const;
};

/// The events in the baseline's terms. Nothing here depends on the order of the events.
struct EventGraph {
    ModelFamily family;
    std::vector<Link> links{};  ///< in order of edge
    std::vector<NameMatch> matches{};
    DirectionCheck direction{};

    /// The link behind an edge of an extension, however it was joined; null if none reports it.
    const Link* find(Edge edge) const;
    const Link& link_of(Edge edge) const { return *find(edge); }
};

/// An entity that matches no element becomes a newcomer named `<key>_ext`.
EventGraph match_events(Model baseline, std::span<const Event> given, NewElementDefaults defaults,
                        const Vocabulary& vocabulary = {});

/// All that a property may name: the baseline, then each newcomer under its bare key.
Model observable_elements(const ModelFamily& family);

/// Gives the newcomers that properties name that bare key, so that the properties fit the result.
void name_observed_newcomers(ModelFamily& family, std::span<const Property> properties);

}  // namespace tutti
