#pragma once

#include <cstddef>
#include <string_view>

namespace tutti {

/// Hears how the work is going. Calls may come from any thread, but only `warn` from several at
/// once. This base class ignores them all.
class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    virtual ~Progress() = default;

    virtual void begin(std::string_view /*stage*/) {}
    /// A stage may have many rounds. `advance` counts the units of the latest.
    virtual void begin_round() {}
    virtual void advance(std::size_t /*done*/, std::size_t /*total*/) {}
    /// Something that the user should know now, such as a column that is not used.
    virtual void warn(std::string_view /*message*/) {}
};

}  // namespace tutti
