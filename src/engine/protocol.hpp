#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/core/enum_names.hpp"
#include "base/core/random.hpp"
#include "model/condition.hpp"
#include "tutti/model_options.hpp"

namespace tutti {

inline constexpr auto scheme_names =
    enum_names<Scheme>({{Scheme::ra, "ra"},
                        {Scheme::sync, "sync"},
                        {Scheme::round, "round"},
                        {Scheme::ra_multi, "ra_multi"},
                        {Scheme::sync_multi, "sync_multi"},
                        {Scheme::rand_sync, "rand_sync"},
                        {Scheme::rand_sync_gauss, "rand_sync_gauss"},
                        {Scheme::fixed_updates, "fixed_updates"}});

constexpr std::string_view name_of(Scheme scheme) {
    return scheme_names.at(static_cast<std::size_t>(scheme));
}

constexpr std::string_view meaning_of_a_step(Scheme scheme) {
    switch (scheme) {
        case Scheme::ra:
            return "one step updates one element, drawn at random";
        case Scheme::sync:
            return "one step updates all elements together";
        case Scheme::round:
            return "one step updates all elements one after another, in a shuffled order";
        case Scheme::ra_multi:
            return "one step draws one element at random, and updates it with its probability";
        case Scheme::sync_multi:
            return "one step updates all elements together, each with its probability";
        case Scheme::rand_sync:
        case Scheme::rand_sync_gauss:
            return "one step updates all elements together, with delays drawn at random";
        case Scheme::fixed_updates:
            return "one step updates the one element that the given order names";
    }
    return {};
}

constexpr bool draws_by_rate(Scheme scheme) {
    return scheme == Scheme::ra || scheme == Scheme::ra_multi;
}

constexpr bool updates_by_chance(Scheme scheme) {
    return scheme == Scheme::ra_multi || scheme == Scheme::sync_multi;
}

/// How a model is run. With a run's number, it settles the whole trajectory.
struct Protocol {
    Seed seed = 0;
    Condition condition{};
    Scheme scheme = Scheme::ra;
    std::vector<std::vector<ElementId>> orders{};  ///< for fixed_updates; runs take them in turn

    RunKey key(std::uint64_t run) const { return {seed, condition.scenario, run}; }

    void fields(auto&& visit) { visit(seed, condition, scheme, orders); }
};

/// Elements that cannot affect a watched one need no simulation. They are still drawn either way,
/// so the watched elements behave the same.
enum class Scope : std::uint8_t { upstream_of_watched, whole_model };

}  // namespace tutti
