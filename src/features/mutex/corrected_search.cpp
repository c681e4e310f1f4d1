#include "features/mutex/corrected_search.hpp"

#include <algorithm>

namespace tutti::discovery {
namespace {

constexpr std::size_t enough_hits = 100;
constexpr std::size_t enough_frequent_hits = 10;

class SeedSearch {
public:
    SeedSearch(GroupSearch& search, std::vector<NullDistribution>& nulls,
               std::map<Gene, std::size_t>& wanted)
        : search_(search), nulls_(nulls), wanted_(wanted) {}

    /// Absent if it lacks draws, which it has then asked for.
    std::optional<Group> run(Gene seed, std::size_t max_size) {
        search_.start(seed);
        Group group;
        while (search_.members().size() < max_size) {
            const auto best = best_candidate(group.score);
            if (!is_settled_) return std::nullopt;
            if (double raw = 1; best) {
                search_.add(*best);
            } else if (search_.members().size() > 1 || !search_.add_best(raw)) {
                break;
            }
            group = present_group();
        }
        return is_settled_ ? std::optional(group) : std::nullopt;
    }

private:
    double corrected(Gene gene, double raw_p) {
        const auto [p, draws_wanted] = nulls_[gene].corrected(raw_p);
        if (draws_wanted > 0) {
            is_settled_ = false;
            wanted_[gene] = std::max(wanted_[gene], draws_wanted);
        }
        return p;
    }

    Group present_group() {
        Group group{{}, 0, 0};
        for (std::size_t m = 0; m < search_.members().size(); ++m) {
            const auto gene = search_.members()[m];
            const auto& member = group.members.emplace_back(
                Member{gene, search_.p_of(m), corrected(gene, search_.p_of(m))});
            group.score = std::max(group.score, member.corrected_p);
            group.raw_score = std::max(group.raw_score, member.raw_p);
        }
        group.coverage = static_cast<double>(search_.covered());
        return group;
    }

    /// Correcting never lowers a score, so most candidates need no draws.
    std::optional<Gene> best_candidate(double bound) {
        GroupSearch::PValues p{};
        std::vector<std::pair<double, Gene>> by_raw_score;
        for (const auto gene : search_.neighbours()) {
            if (const double raw = search_.score_with(gene, bound, p); raw < bound) {
                by_raw_score.emplace_back(raw, gene);
            }
        }
        std::ranges::sort(by_raw_score);
        // Of equal scores the first name wins, and none beats the bound itself.
        std::pair<double, Gene> best{bound, 0};
        const auto& members = search_.members();
        for (auto own : by_raw_score) {
            if (own >= best) break;
            const auto gene = own.second;
            search_.score_with(gene, bound, p);
            for (std::size_t m = 0; m <= members.size() && own < best; ++m) {
                own.first =
                    std::max(own.first, corrected(m < members.size() ? members[m] : gene, p[m]));
            }
            best = std::min(best, own);
        }
        return best.first < bound ? std::optional(best.second) : std::nullopt;
    }

    GroupSearch& search_;
    std::vector<NullDistribution>& nulls_;
    std::map<Gene, std::size_t>& wanted_;
    bool is_settled_ = true;
};

}  // namespace

Draws draw(const Cohort& cohort, GroupSearch& search, const MutexSettings& options,
           std::uint64_t run, DrawRange range) {
    std::vector<Word> row(cohort.rows.width());
    Draws draws;
    for (auto number = range.begin; number < range.end; ++number) {
        cohort.shuffle(
            range.gene,
            RandomStream({options.seed, 0, run}, RandomStream::Use::search, number, range.gene),
            row);
        draws.push_back(search.draw(range.gene, row, options.max_group_size));
    }
    return draws;
}

NullDistribution::Estimate NullDistribution::corrected(double raw_p) {
    auto& [draws, hits] = tallies_[raw_p];
    const auto is_settled = [&, &draws = draws, &hits = hits] {
        return draws == most_draws_ || hits >= enough_hits ||
               (hits >= enough_frequent_hits && 5 * hits >= draws);
    };
    while (draws < draws_.size() && !is_settled()) hits += draws_[draws++] <= raw_p ? 1 : 0;
    const double share = draws == 0 ? 0 : static_cast<double>(hits) / static_cast<double>(draws);
    const auto likely_enough = draws < 64 ? draws + 32 : (enough_hits + 10) * draws / (hits + 1);
    return {std::max(raw_p, share), is_settled() ? 0
                                                 : std::min({std::max(likely_enough, draws + 32),
                                                             8 * draws + 32, most_draws_})};
}

std::vector<Group> corrected_groups(const Cohort& cohort, GroupSearch& search,
                                    std::vector<NullDistribution>& nulls, std::vector<Gene> seeds,
                                    std::size_t max_size, const DrawMany& draw_many) {
    constexpr std::size_t draws_in_range = 512;
    std::vector<Group> groups;
    while (!seeds.empty()) {
        std::map<Gene, std::size_t> wanted;
        for (const auto seed : std::exchange(seeds, {})) {
            auto group = SeedSearch(search, nulls, wanted).run(seed, max_size);
            if (!group) {
                seeds.push_back(seed);
            } else if (!group->members.empty()) {
                group->coverage /= static_cast<double>(cohort.samples());
                groups.push_back(std::move(*group));
            }
        }
        std::vector<DrawRange> ranges;
        for (const auto& [gene, end] : wanted) {
            for (auto begin = nulls[gene].draws().size(); begin < end; begin += draws_in_range) {
                ranges.push_back(
                    {gene, static_cast<std::uint32_t>(begin),
                     static_cast<std::uint32_t>(std::min(begin + draws_in_range, end))});
            }
        }
        const auto made = draw_many(ranges);
        for (std::size_t i = 0; i < ranges.size(); ++i) nulls[ranges[i].gene].add(made[i]);
    }
    std::ranges::sort(groups, {}, [](const Group& group) {
        return std::pair(group.score, group.members.front().gene);
    });
    return groups;
}

}  // namespace tutti::discovery
