#include "features/read/io/paper_versions.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

constexpr std::size_t text_key = 3;

/// Disjoint sets of records, each with the ids of all its members.
class Papers {
public:
    explicit Papers(const std::vector<PaperVersion>& records)
        : parents_(indices(records.size())),
          keys_(mapped(records, [](const PaperVersion& one) { return one.keys; })) {
        for (std::size_t rank = 0; rank <= text_key; ++rank) {
            std::vector<std::pair<std::uint64_t, std::size_t>> sorted;
            for (std::size_t i = 0; i < records.size(); ++i) {
                if (const auto key = records[i].keys.at(rank)) sorted.emplace_back(key, i);
            }
            std::ranges::sort(sorted);
            for (std::size_t i = 1; i < sorted.size(); ++i) {
                if (sorted[i].first != sorted[i - 1].first) continue;
                join(of(sorted[i - 1].second), of(sorted[i].second), rank);
            }
        }
    }

    /// The first record of the same paper.
    std::size_t of(std::size_t record) {
        while (parents_[record] != record) record = parents_[record] = parents_[parents_[record]];
        return record;
    }

private:
    void join(std::size_t a, std::size_t b, std::size_t rank) {
        auto& kept = keys_[std::min(a, b)];
        const auto& other = keys_[std::max(a, b)];
        for (std::size_t i = 0; i < rank; ++i) {
            if (kept.at(i) != 0 && other.at(i) != 0 && kept.at(i) != other.at(i)) return;
        }
        for (std::size_t i = 0; i < kept.size(); ++i) {
            if (kept.at(i) == 0) kept.at(i) = other.at(i);
        }
        parents_[std::max(a, b)] = std::min(a, b);
    }

    std::vector<std::size_t> parents_;
    std::vector<std::array<std::uint64_t, 4>> keys_;
};

bool replaces(const PaperVersion& later, const PaperVersion& earlier) {
    const auto standing = [](const PaperVersion& one) {
        return std::tuple(one.kind, one.revision,
                          one.keys.size() - std::ranges::count(one.keys, 0U));
    };
    // Only PubMed lists its revisions in order, and may leave them undated.
    if (later.kind == PaperVersion::Kind::abstract && earlier.kind == later.kind) {
        return later.revision == 0 || later.revision >= earlier.revision;
    }
    return standing(later) > standing(earlier) ||
           (standing(later) == standing(earlier) && later.keys[text_key] != earlier.keys[text_key]);
}

}  // namespace

std::vector<PaperStatus> statuses_of(const std::vector<PaperVersion>& records) {
    using enum PaperStatus;
    Papers papers(records);
    auto best = indices(records.size());
    std::vector<PaperStatus> of_paper(records.size(), counts);
    for (std::size_t i = 0; i < records.size(); ++i) {
        const auto& record = records[i];
        const auto paper = papers.of(i);
        if (replaces(record, records[best[paper]])) best[paper] = i;
        auto& status = of_paper[paper];
        // PubMed may restore a record that it has deleted.
        if (status == deleted && record.kind == PaperVersion::Kind::abstract) status = counts;
        if (record.is_deleted) status = std::max(status, deleted);
        if (record.is_retracted) status = retracted;
    }
    return mapped(indices(records.size()), [&](std::size_t i) {
        const auto paper = papers.of(i);
        if (best[paper] == i) return of_paper[paper];
        return records[i].keys[text_key] == records[best[paper]].keys[text_key] ? duplicate
                                                                                : superseded;
    });
}

}  // namespace tutti
