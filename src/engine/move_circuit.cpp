#include "engine/move_circuit.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "model/dynamics.hpp"

namespace tutti {
namespace {

/// A set of pairs (positive score, negative score), by their places on the grid.
using Region = std::vector<std::vector<bool>>;

struct Rectangle {
    std::size_t p_low, p_high, n_low, n_high;

    bool contains(std::size_t p, std::size_t n) const {
        return p >= p_low && p <= p_high && n >= n_low && n <= n_high;
    }

    bool lies_in(const Region& region) const {
        if (p_high >= region.size() || n_high >= region.front().size()) return false;
        for (auto p = p_low; p <= p_high; ++p) {
            for (auto n = n_low; n <= n_high; ++n) {
                if (!region[p][n]) return false;
            }
        }
        return true;
    }
};

/// A rectangle is an AND of at most four planes, and of fewer where it meets the border.
Rectangle largest_rectangle(const Region& region, std::size_t p, std::size_t n) {
    Rectangle best{p, p, n, n};
    const auto grow = [&](std::size_t Rectangle::*side, int direction) {
        for (auto wider = best; direction > 0 || wider.*side > 0; best = wider) {
            wider.*side += direction;
            if (!wider.lies_in(region)) break;
        }
    };
    grow(&Rectangle::p_high, +1);
    grow(&Rectangle::n_low, -1);
    grow(&Rectangle::n_high, +1);
    grow(&Rectangle::p_low, -1);
    return best;
}

std::vector<Rectangle> cover(const Region& region) {
    std::vector<Rectangle> rectangles;
    for (std::size_t p = 0; p < region.size(); ++p) {
        for (auto n = region[p].size(); n-- > 0;) {
            const auto covers = [&](const Rectangle& found) { return found.contains(p, n); };
            if (region[p][n] && std::ranges::none_of(rectangles, covers)) {
                rectangles.push_back(largest_rectangle(region, p, n));
            }
        }
    }
    return rectangles;
}

/// Tabulates `push_for` over the grid and turns the table into wires.
class MoveCircuit {
public:
    MoveCircuit(Circuit& circuit, const Response& response, int top, std::span<const Ratio> grid,
                const BySign<LaneScore>& scores)
        : circuit_(circuit), response_(response), top_(top), grid_(grid), scores_(scores) {}

    /// The lanes whose move is `move` or more.
    Wire moves_at_least(int move) {
        Condition condition{region_for(move), idle_lanes_for(move)};
        condition.region[0][0] = condition.idle_lanes == ~LaneMask{};
        const auto same = std::ranges::find(built_, condition, &Built::condition);
        if (same != built_.end()) return same->wire;

        std::vector<Wire> cases;
        for (const auto& rectangle : cover(condition.region)) cases.push_back(inside(rectangle));
        if (!condition.region[0][0]) {
            cases.push_back(circuit_.all({inside({}), circuit_.constant(condition.idle_lanes)}));
        }
        return built_.emplace_back(Built{condition, circuit_.any(cases)}).wire;
    }

private:
    struct Condition {
        Region region;
        LaneMask idle_lanes;

        bool operator==(const Condition&) const = default;
    };

    struct Built {
        Condition condition;
        Wire wire;
    };

    Region region_for(int move) const {
        Region region(scores_.positive.planes.size() + 1,
                      std::vector<bool>(scores_.negative.planes.size() + 1));
        for (std::size_t p = 0; p < region.size(); ++p) {
            for (std::size_t n = 0; n < region[p].size(); ++n) {
                region[p][n] = push_for(response_, top_, {grid_[p], grid_[n]}).move >= move;
            }
        }
        return region;
    }

    /// Which rules a lane has matters only when both scores are 0.
    LaneMask idle_lanes_for(int move) const {
        const auto& positive = scores_.positive.present;
        const auto& negative = scores_.negative.present;
        LaneMask moving;
        const auto add = [&](const LaneMask& lanes, const RuleScores& idle) {
            if (push_for(response_, top_, idle).move >= move) moving = moving | lanes;
        };
        add(positive & negative, {Ratio{}, Ratio{}});
        add(positive & ~negative, {Ratio{}, std::nullopt});
        add(~positive & negative, {std::nullopt, Ratio{}});
        // Lanes without a rule keep their level anyway, so they go with the rest.
        return moving == (positive | negative) ? ~LaneMask{} : moving;
    }

    Wire inside(const Rectangle& rectangle) {
        const auto& positive = scores_.positive.planes;
        const auto& negative = scores_.negative.planes;
        return circuit_.all(
            {at_least(positive, rectangle.p_low), ~at_least(positive, rectangle.p_high + 1),
             at_least(negative, rectangle.n_low), ~at_least(negative, rectangle.n_high + 1)});
    }

    Circuit& circuit_;
    const Response& response_;
    int top_;
    std::span<const Ratio> grid_;
    const BySign<LaneScore>& scores_;
    std::vector<Built> built_;
};

}  // namespace

Planes next_planes(Circuit& circuit, const Planes& level, const Response& response,
                   std::span<const Ratio> grid, const BySign<LaneScore>& scores) {
    const int top = static_cast<int>(level.size());
    MoveCircuit moves(circuit, response, top, grid, scores);
    Planes next;
    for (int goal = 1; goal <= top; ++goal) {
        // The goal is reached from any level by a move that makes up the difference.
        std::vector<Wire> ways;
        Wire previous = no_lanes;
        for (int from = 0; from <= top; ++from) {
            const auto enough = moves.moves_at_least(goal - from);
            if (enough != previous) ways.push_back(circuit.all({at_least(level, from), enough}));
            previous = enough;
        }
        next.push_back(circuit.any(ways));
    }
    return next;
}

Planes pushed_planes(Circuit& circuit, const Planes& unmoved, const Response& response,
                     std::span<const Ratio> grid, const BySign<LaneScore>& scores) {
    MoveCircuit moves(circuit, response, static_cast<int>(unmoved.size()), grid, scores);
    const auto rises = moves.moves_at_least(1);
    const auto never_falls = moves.moves_at_least(0);
    return mapped(unmoved, [&](Wire plane) {
        return rises == never_falls ? rises
                                    : circuit.any({rises, circuit.all({never_falls, plane})});
    });
}

Planes planes_toward(Circuit& circuit, const Planes& level, const Planes& target) {
    return mapped(indices(level.size()), [&](std::size_t below) {
        return circuit.any(
            {at_least(level, below + 2), circuit.all({at_least(level, below), target[below]})});
    });
}

}  // namespace tutti
