#pragma once

#include <cstddef>
#include <string_view>

namespace tutti {

/// Hears how long work is going. Calls come from one thread. This base class listens in silence.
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
};

}  // namespace tutti
