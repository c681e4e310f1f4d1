#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "engine/lane_program.hpp"

namespace tutti {

/// A truth value in every lane: a node of a circuit, or its negation.
struct Wire {
    std::uint32_t node = 0;
    bool negated = false;

    Wire operator~() const { return {node, !negated}; }
    bool operator==(const Wire&) const = default;
};

inline constexpr Wire no_lanes{};
inline constexpr Wire all_lanes{0, true};

/// Builds Boolean expressions over lane masks, folding what is constant, and appends the gates
/// that compute them to a program.
class Circuit {
public:
    explicit Circuit(LaneProgram& program);

    Wire constant(const LaneMask& lanes);
    /// A value that lasts from step to step.
    Wire state();

    Wire any(std::span<const Wire> wires) { return either(wires, false); }
    Wire all(std::span<const Wire> wires) { return ~either(wires, true); }
    Wire any(std::initializer_list<Wire> wires) { return either(wires, false); }
    Wire all(std::initializer_list<Wire> wires) { return ~either(wires, true); }

    /// Where a wire can be read, once the gates written so far have run.
    Register read(Wire wire);

    /// Sets all `states` at once. Expressions built before this call must not be used after it.
    void assign(std::span<const Wire> states, std::span<const Wire> values);
    void observe(Wire value, std::size_t observation);

private:
    struct Node {
        enum class Kind : std::uint8_t { constant, state, any };

        Kind kind;
        std::uint32_t first = 0;  ///< into `masks_` or `operands_`
        std::uint32_t count = 0;
        std::uint32_t uses = 0;
        /// Where the value, and its negation, can be read.
        std::array<std::optional<Register>, 2> registers{};
    };

    Wire add(const Node& node);
    Wire either(std::span<const Wire> wires, bool negate_each);
    LaneMask mask_of(Wire wire) const;
    std::span<const Wire> operands_of(Wire wire) const;
    bool is_pending(Wire wire) const;

    void count_uses(Wire wire);
    bool still_reads(Wire wire, Wire state) const;
    Register allocate_pair();
    Register temporary();
    void collect_products(Wire wire, std::vector<Register>& factors);
    void write_sum(std::span<const Wire> terms, Register output);
    void write(Wire value, Register output);

    LaneProgram& program_;
    std::vector<Node> nodes_;
    std::vector<Wire> operands_;
    std::vector<LaneMask> masks_;
    std::vector<Register> temporaries_;
    std::size_t temporaries_in_use_ = 0;
    Register discard_;
};

}  // namespace tutti
