#include "engine/circuit.hpp"

#include <algorithm>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

Register end_of(const std::vector<LaneMask>& memory) {
    return static_cast<Register>(memory.size() * LaneMask::word_count);
}

}  // namespace

Circuit::Circuit(LaneProgram& program)
    : program_(program), nodes_{{Node::Kind::constant}}, masks_(1), discard_(allocate_pair()) {}

Wire Circuit::add(const Node& node) {
    nodes_.push_back(node);
    return {static_cast<std::uint32_t>(nodes_.size() - 1)};
}

Wire Circuit::constant(const LaneMask& lanes) {
    if (lanes == LaneMask{}) return no_lanes;
    if (lanes == ~LaneMask{}) return all_lanes;
    masks_.push_back(lanes);
    return add({Node::Kind::constant, static_cast<std::uint32_t>(masks_.size() - 1)});
}

Wire Circuit::state() {
    const auto home = allocate_pair();
    return add({.kind = Node::Kind::state, .registers = {home, complement_of(home)}});
}

Wire Circuit::either(std::span<const Wire> wires, bool negate_each) {
    const auto first = operands_.size();
    Wire fixed = no_lanes;
    for (const auto given : wires) {
        const auto wire = negate_each ? ~given : given;
        if (nodes_[wire.node].kind != Node::Kind::constant) {
            operands_.push_back(wire);
        } else if (wire != no_lanes) {
            fixed = fixed == no_lanes ? wire : constant(mask_of(fixed) | mask_of(wire));
        }
    }
    if (fixed == all_lanes) operands_.resize(first);
    if (fixed != no_lanes) operands_.push_back(fixed);

    const auto count = static_cast<std::uint32_t>(operands_.size() - first);
    if (count > 1) return add({Node::Kind::any, static_cast<std::uint32_t>(first), count});
    const auto only = count == 0 ? no_lanes : operands_.back();
    operands_.resize(first);
    return only;
}

LaneMask Circuit::mask_of(Wire wire) const {
    const auto& mask = masks_[nodes_[wire.node].first];
    return wire.negated ? ~mask : mask;
}

std::span<const Wire> Circuit::operands_of(Wire wire) const {
    return std::span(operands_).subspan(nodes_[wire.node].first, nodes_[wire.node].count);
}

/// Whether the wire is an expression for which no gates have been written yet.
bool Circuit::is_pending(Wire wire) const {
    return nodes_[wire.node].kind == Node::Kind::any && !nodes_[wire.node].registers[0];
}

void Circuit::count_uses(Wire wire) {
    if (!is_pending(wire) || nodes_[wire.node].uses++ > 0) return;
    for (const auto operand : operands_of(wire)) count_uses(operand);
}

bool Circuit::still_reads(Wire wire, Wire state) const {
    if (!is_pending(wire)) return wire.node == state.node;
    return std::ranges::any_of(operands_of(wire),
                               [&](Wire operand) { return still_reads(operand, state); });
}

Register Circuit::allocate_pair() {
    auto& memory = program_.memory;
    if (memory.size() % 2 != 0) memory.emplace_back();
    const auto first = end_of(memory);
    memory.resize(memory.size() + 2);
    return first;
}

Register Circuit::temporary() {
    if (temporaries_in_use_ == temporaries_.size()) temporaries_.push_back(allocate_pair());
    return temporaries_[temporaries_in_use_++];
}

Register Circuit::read(Wire wire) {
    if (const auto known = nodes_[wire.node].registers.at(wire.negated ? 1 : 0)) return *known;
    if (is_pending(wire)) {
        const auto home = temporary();
        write({wire.node}, home);
        nodes_[wire.node].registers = {home, complement_of(home)};
        return wire.negated ? complement_of(home) : home;
    }
    const auto home = end_of(program_.memory);
    program_.memory.push_back(mask_of(wire));
    nodes_[wire.node].registers.at(wire.negated ? 1 : 0) = home;
    return home;
}

/// Takes a wire apart into an OR of products of two, as far as no other expression needs the parts.
void Circuit::collect_products(Wire wire, std::vector<Register>& factors) {
    const bool used_once = is_pending(wire) && nodes_[wire.node].uses <= 1;
    if (used_once && !wire.negated) {
        for (const auto operand : operands_of(wire)) collect_products(operand, factors);
    } else if (used_once && operands_of(wire).size() == 2) {
        for (const auto operand : operands_of(wire)) factors.push_back(read(~operand));
    } else {
        factors.insert(factors.end(), 2, read(wire));
    }
}

void Circuit::write_sum(std::span<const Wire> terms, Register output) {
    std::vector<Register> factors;
    for (const auto term : terms) collect_products(term, factors);

    // Partial sums are discarded, since a later gate may still have to read the old output.
    for (std::size_t next = 0; next < factors.size();) {
        Gate gate{.output = discard_, .carry = next == 0 ? 0 : -1};
        // A gate with room to spare repeats the first product.
        for (auto& factor : gate.factors) {
            factor = factors[next < factors.size() ? next : next % 2];
            ++next;
        }
        program_.gates.push_back(gate);
    }
    program_.gates.back().output = output;
}

void Circuit::write(Wire value, Register output) {
    if (!is_pending(value)) return write_sum(std::array{value}, output);
    write_sum(operands_of(value), value.negated ? complement_of(output) : output);
}

void Circuit::assign(std::span<const Wire> states, std::span<const Wire> values) {
    temporaries_in_use_ = 0;
    for (const auto value : values) count_uses(value);

    // Lower planes seldom depend on higher ones, so from the top most can be written in place.
    std::vector<std::pair<Register, Register>> copies;
    for (auto i = states.size(); i-- > 0;) {
        const bool needed_later = std::ranges::any_of(
            values.first(i), [&](Wire later) { return still_reads(later, states[i]); });
        if (needed_later) copies.emplace_back(temporary(), read(states[i]));
        write(values[i], needed_later ? copies.back().first : read(states[i]));
    }
    for (const auto& [from, to] : copies) {
        auto& gate = program_.gates.emplace_back(Gate{.output = to});
        gate.factors.fill(from);
    }
}

void Circuit::observe(Wire value, std::size_t observation) {
    temporaries_in_use_ = 0;
    count_uses(value);
    write_sum(std::array{value}, discard_);
    program_.gates.back().observation = static_cast<std::uint32_t>(observation);
}

}  // namespace tutti
