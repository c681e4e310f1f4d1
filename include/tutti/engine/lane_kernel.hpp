#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "tutti/engine/experiment.hpp"
#include "tutti/engine/lane_mask.hpp"
#include "tutti/model/extension.hpp"

namespace tutti {

struct LaneMachine;

/// Runs many members of a family at once, one in each bit of a vector, all on the same schedule.
/// Each lane gives exactly the trajectory that the scalar kernel gives for that member.
class LaneKernel {
public:
    /// Whether the rules are logical and without memory, the scheme is plain `ra`, and the circuits
    /// would be of a sensible size.
    static bool supports(const ModelFamily& family, const Experiment& experiment);

    /// The instruction set in use.
    static std::string_view target();

    /// At most `lane_count` members, all with equally many updatable elements.
    LaneKernel(const ModelFamily& family, std::span<const Variant> members,
               const Experiment& experiment);
    ~LaneKernel();

    /// Valid until the next call.
    const Outcome<LaneMask>& run(std::uint64_t run);

private:
    std::unique_ptr<LaneMachine> machine_;
};

}  // namespace tutti
