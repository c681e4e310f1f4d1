#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/experiment.hpp"
#include "engine/lane_mask.hpp"
#include "engine/settling.hpp"
#include "model/extension.hpp"

namespace tutti {

struct LaneMachine;

/// Runs many members of a family at once, one in each bit of a vector, all on the same schedule.
/// Each lane gives exactly the trajectory that the scalar kernel gives for that member.
class LaneKernel {
public:
    /// Why the family cannot run here, if it cannot. The rules must be logical and without memory,
    /// the scheme plain `ra`, and the circuits of a sensible size.
    static std::optional<std::string> obstacle(const ModelFamily& family,
                                               const Experiment& experiment);

    /// The instruction set in use.
    static std::string_view target();

    /// At most `lane_count` members, all with equally many updatable elements. Their settings must
    /// be pins.
    LaneKernel(const ModelFamily& family, std::span<const Variant> members,
               const Experiment& experiment);
    LaneKernel(const ModelFamily& family, std::span<const Variant> members,
               const SettlingExperiment& experiment);
    ~LaneKernel();

    /// If not, the gates are too many to run, and the members must go to the scalar kernel.
    bool fits() const;

    /// Each suits one of the constructors. The result is valid until the next call.
    const Outcome<LaneMask>& run(std::uint64_t run);
    const std::vector<SettlingVerdict<LaneMask>>& settle(std::uint64_t run);

private:
    std::unique_ptr<LaneMachine> machine_;
};

}  // namespace tutti
