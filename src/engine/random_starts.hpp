#pragma once

#include <map>
#include <vector>

#include "engine/schedule.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// Draws the start of each element that has a random one. An element's draw depends only on its
/// place in the model, so pinning or adding others leaves it the same.
class RandomStarts {
public:
    RandomStarts() = default;
    RandomStarts(const Model& model, const std::vector<Start>& starts) {
        for (std::size_t id = 0; id < starts.size(); ++id) {
            if (starts[id].kind == Start::Kind::random) {
                by_levels_[model.elements[id].levels].emplace_back(id);
            }
        }
    }

    /// Calls `set(element, level)` for each.
    void draw(RunKey key, const auto& set) const {
        key.scenario = ~key.scenario;  // a stream that no schedule uses
        for (const auto& [levels, ids] : by_levels_) {
            Schedule draws(key, levels);
            const auto end = static_cast<Row>(ids.back() + 1);
            for (auto id = ids.begin(); id != ids.end();) {
                const auto first = static_cast<Row>(*id);
                const auto block = draws.after(first, end);
                for (; id != ids.end() && *id < first + block.size(); ++id) {
                    set(*id, static_cast<Level>(block[*id - first]));
                }
            }
        }
    }

private:
    std::map<int, std::vector<ElementId>> by_levels_;
};

}  // namespace tutti
