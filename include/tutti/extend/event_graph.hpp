#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tutti/bltl/property.hpp"
#include "tutti/extend/matcher.hpp"
#include "tutti/model/extension.hpp"

namespace tutti {

/// How a reported edge stands to the baseline.
enum class Standing : std::uint8_t {
    novel,
    known,             ///< the baseline has it
    contradiction,     ///< the baseline has it with the other sign only
    self_regulation,   ///< mostly a protein's forms or genes read as one name
    into_truth_table,  ///< its target has no rule to join
};

/// All events that come to the same signed edge once their names are matched.
struct Link {
    Edge edge;  ///< joined by OR
    Standing standing = Standing::novel;
    std::size_t reports = 0;
    std::vector<std::string> papers{};

    /// Distinct papers, and at least 1.
    std::size_t support() const;
};

/// What became of one spelling and id.
struct NameMatch {
    Entity entity;
    ElementId element;
    MatchedBy by = MatchedBy::nothing;
    std::size_t mentions = 0;
};

/// The events in the baseline's terms. Nothing here depends on the order of the events.
struct EventGraph {
    ModelFamily family;
    std::vector<Link> links;  ///< in order of edge
    std::vector<NameMatch> matches;

    /// The link behind an edge of an extension, however it was joined.
    const Link& link_of(Edge edge) const;
};

/// An entity that matches no element becomes a newcomer named `<key>_ext`.
EventGraph match_events(Model baseline, std::span<const Event> events, NewElementDefaults defaults);

/// All that a property may name: the baseline, then each newcomer under its bare key.
Model observable_elements(const ModelFamily& family);

/// Gives the newcomers that properties name that bare key, so that the properties fit the result.
void name_observed_newcomers(ModelFamily& family, std::span<const Property> properties);

}  // namespace tutti
