#include "engine/turns.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>

namespace tutti {

Turns::Turns(const ExtendedModel& member) : slot_of(member.model.size()) {
    std::map<std::string_view, std::size_t> group_named;
    std::map<std::int32_t, std::vector<Slot>, std::greater<>> by_rank;
    for (const auto id : member.slots) {
        const auto slot = static_cast<Slot>(all.size());
        const auto& turn = member.model[id].turn;
        all.push_back(slot);
        slot_of[id] = slot;
        tickets.insert(tickets.end(), turn.rate, slot);
        by_rank[turn.rank].push_back(slot);

        const auto group = turn.group.empty()
                               ? groups.size()
                               : group_named.try_emplace(turn.group, groups.size()).first->second;
        if (group == groups.size()) groups.emplace_back();
        groups[group].push_back(slot);
        group_of.push_back(group);
    }
    for (auto& [rank, slots] : by_rank) ranks.push_back(std::move(slots));
}

}  // namespace tutti
