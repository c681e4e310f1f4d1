#include "features/assemble/assembler.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <future>
#include <iterator>
#include <utility>

#include "base/parallel/ordered_map.hpp"
#include "features/common/statement_inputs.hpp"
#include "knowledge/io/interaction_list.hpp"
#include "knowledge/statement_key.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

constexpr std::uint64_t megabyte = 1U << 20U;

/// The results of these maps name files that go with the run, so no checkpoint may keep them.
class WithoutCheckpoint {
public:
    explicit WithoutCheckpoint(Workers& workers)
        : workers_(workers), checkpoint_(workers.checkpoint()) {
        workers.set_checkpoint(nullptr);
    }
    WithoutCheckpoint(const WithoutCheckpoint&) = delete;
    WithoutCheckpoint& operator=(const WithoutCheckpoint&) = delete;
    ~WithoutCheckpoint() { workers_.set_checkpoint(checkpoint_); }

private:
    Workers& workers_;
    Checkpoint* checkpoint_;
};

/// Each wave frees hundreds of megabytes that the next needs again, and pages that have been
/// handed back cost more to fault in than to fill.
void keep_memory_between_waves() {
    mallopt(M_TRIM_THRESHOLD, 1024 * megabyte);
    mallopt(M_TOP_PAD, 128 * megabyte);
}

std::uint64_t stored_bytes(const FileGroup& group) {
    std::uint64_t bytes = 0;
    for (const auto& file : group) bytes += std::filesystem::file_size(file);
    return bytes;
}

/// Cuts the input into units, in its order, and hands them on in waves. A rank reads its own part
/// where it can; a large compressed file has only one way in, so rank 0 unpacks it for all.
class UnitCutter {
public:
    using Run = std::function<void(const std::vector<SiftJob::Unit>&)>;

    UnitCutter(std::size_t capacity, Run run) : capacity_(capacity), run_(std::move(run)) {}

    void cut(const std::vector<FileGroup>& groups, const std::string& encoding) {
        std::uint64_t total = 0;
        for (const auto& group : groups) total += stored_bytes(group);
        unit_bytes_ = std::clamp(total / (8 * capacity_), megabyte / 2, 8 * megabyte);
        const auto most_for_one = groups.size() >= 2 * capacity_ ? 16 * megabyte : megabyte / 4;
        for (const auto& group : groups) {
            const auto bytes = stored_bytes(group);
            if (bytes > megabyte && group.size() == 1 && is_plain_json_lines(group.front())) {
                add_ranges(group.front(), bytes);
            } else if (bytes <= most_for_one) {
                open_unit(&SiftJob::Unit::groups, bytes).push_back(group);
            } else {
                cut_into_blocks(
                    group,
                    [&](StatementBlock&& block) {
                        open_unit(&SiftJob::Unit::blocks, block.text.size())
                            .push_back(std::move(block));
                    },
                    encoding);
            }
        }
        run_(wave_);
    }

private:
    void add_ranges(const std::string& path, std::uint64_t bytes) {
        for (std::uint64_t begin = 0; begin < bytes; begin += unit_bytes_) {
            wave_.push_back(
                {.path = path, .begin = begin, .end = std::min(begin + unit_bytes_, bytes)});
        }
    }

    /// That list of the last unit if it has room, else of a new one.
    template <class List>
    List& open_unit(List SiftJob::Unit::*list, std::uint64_t bytes) {
        if (wave_.empty() || (wave_.back().*list).empty() || bytes_in_unit_ >= unit_bytes_) {
            if (bytes_in_wave_ >= 8 * capacity_ * unit_bytes_) {
                run_(std::exchange(wave_, {}));
                bytes_in_wave_ = 0;
            }
            wave_.emplace_back();
            bytes_in_unit_ = 0;
        }
        bytes_in_unit_ += bytes;
        bytes_in_wave_ += bytes;
        return wave_.back().*list;
    }

    std::size_t capacity_;
    Run run_;
    std::uint64_t unit_bytes_ = 0;
    std::vector<SiftJob::Unit> wave_;
    std::uint64_t bytes_in_unit_ = 0;
    std::uint64_t bytes_in_wave_ = 0;
};

void add_counts(ByStep<StepCount>& total, const ByStep<StepCount>& more) {
    for (const auto step : all_steps) {
        total[step].removed += more[step].removed;
        total[step].changed += more[step].changed;
    }
}

template <class T>
void move_onto(std::vector<T>& list, std::vector<T>& more) {
    std::ranges::move(more, std::back_inserter(list));
    more = std::vector<T>();
}

/// Unmerged duplicates share a key, and are told apart by their place.
std::string id_of(const Assembly& assembly, std::size_t statement) {
    auto key = assembly.facts[statement].key;
    if (statement > 0 && assembly.facts[statement - 1].key == key) key.low += statement;
    return uuid_of(key);
}

}  // namespace

Assembler::Assembler(Workers& workers, AssemblyTask task)
    : workers_(workers), task_(std::move(task)), exchange_(task_.folder) {
    const WithoutCheckpoint pause(workers);
    keep_memory_between_waves();
    report_.steps = task_.rules.steps;
    report_.belief_model = task_.model.name;
    sift();
    require_statements(report_.raw, rejections_);
    merge();
}

std::vector<JobKind> Assembler::job_kinds() {
    return {OrderedMap<SiftJob>::kind(), OrderedMap<MergeJob>::kind(),
            OrderedMap<WriteJob>::kind()};
}

void Assembler::sift() {
    workers_.progress().begin("reading statements");
    SiftJob job{task_.resource_paths, task_.rules.steps, exchange_.folder(), task_.traces,
                task_.encoding};
    job.resources->ontology = task_.ontology;
    OrderedMap map(workers_, std::move(job));
    std::size_t lines_before = 0;
    UnitCutter(workers_.capacity(), [&](const std::vector<SiftJob::Unit>& units) {
        auto results = map(units);
        for (std::size_t i = 0; i < units.size(); ++i) {
            if (units[i].begin == 0) lines_before = 0;
            take(results[i], lines_before);
            lines_before += results[i].lines;
        }
    }).cut(task_.files, task_.encoding);
}

void Assembler::take(SiftJob::Result& result, std::size_t lines_before) {
    if (!result.error.empty()) throw InputError(result.error);
    exchange_.add(std::move(result.posted));
    for (auto& note : result.notes) notes_.add(std::move(note));
    report_.raw += result.statements;
    add_counts(report_.assembly.counts, result.counts);
    for (const auto& [name, count] : result.ambiguous_names) {
        report_.ambiguous_names[name].resolved += count.resolved;
        report_.ambiguous_names[name].flagged += count.flagged;
    }
    for (auto& rejection : result.rejections) {
        rejection.line += lines_before;
        ++report_.rejection_reasons[rejection.reason];
    }
    for (auto& fate : result.fates) fate.line += lines_before;
    move_onto(rejections_, result.rejections);
    move_onto(fates_, result.fates);
}

void Assembler::merge() {
    workers_.progress().begin("merging duplicates");
    auto& assembly = report_.assembly;
    shards_ = exchange_.shards(workers_.capacity());
    auto results = OrderedMap(workers_, MergeJob{task_.rules})(shards_);
    std::size_t unique = 0;
    for (const auto& result : results) shard_ends_.push_back(unique += result.facts.size());
    assembly.statements.reserve(unique);
    assembly.facts.reserve(unique);
    std::vector<std::pair<Digest, Step>> dropped;
    for (auto& result : results) {
        move_onto(assembly.statements, result.statements);
        move_onto(assembly.facts, result.facts);
        move_onto(dropped, result.dropped);
        add_counts(assembly.counts, result.counts);
    }
    link_and_score(workers_, assembly, task_.rules.steps, task_.ontology, task_.model,
                   task_.min_belief);
    trace(std::move(dropped));
}

void Assembler::trace(std::vector<std::pair<Digest, Step>> dropped) {
    const auto& facts = report_.assembly.facts;
    for (auto& [file, line, dropped_by, key] : fates_) {
        auto& row =
            report_.fates.emplace_back(AssemblyReport::Fate{std::move(file), line, dropped_by});
        if (dropped_by) continue;
        const auto found = std::ranges::lower_bound(facts, key, {}, &Unique::key);
        if (found == facts.end() || found->key != key) {
            row.dropped_by = dropped.at(rank_in(dropped, {key, Step{}})).second;
        } else if (found->is_kept) {
            row.hash = found->hash;
        } else {
            row.dropped_by = found->belief < task_.min_belief ? Step::min_belief : Step::top_level;
        }
    }
    fates_ = std::vector<StatementFate>();
}

void Assembler::write_statements(const Sink& sink) {
    const WithoutCheckpoint pause(workers_);
    const auto& assembly = report_.assembly;
    const auto refiners = assembly.refiners();
    const auto notes_on = [&](std::size_t i) -> std::optional<AssemblyNotes> {
        const auto& facts = assembly.facts[i];
        if (!facts.is_kept) return std::nullopt;
        AssemblyNotes notes{
            id_of(assembly, i), facts.hash, facts.belief, task_.model.name,
            mapped(refiners[i], [&](std::size_t other) { return id_of(assembly, other); })};
        const auto& pairs = assembly.refinements;
        for (auto at = rank_in(pairs, StatementPair(i, 0));
             at < pairs.size() && pairs[at].first == i; ++at) {
            notes.less_specific.push_back(id_of(assembly, pairs[at].second));
        }
        return notes;
    };

    OrderedMap map(workers_, WriteJob{task_.rules});
    const auto wave = std::min<std::size_t>(4 * workers_.capacity(), 64);
    write_durably(rows_path(), [&](const Sink& row_sink) {
        std::vector<WriteJob::Unit> units;
        std::future<void> writing;  // of one wave, while the next is made
        for (std::size_t shard = 0, statement = 0; shard < shards_.size(); ++shard) {
            auto& unit = units.emplace_back(WriteJob::Unit{shards_[shard]});
            for (; statement < shard_ends_[shard]; ++statement) {
                unit.notes.push_back(notes_on(statement));
            }
            if (units.size() < wave && shard + 1 < shards_.size()) continue;
            workers_.progress().begin(fmt::format("writing statements, part {} of {}",
                                                  shard / wave + 1,
                                                  divide_up(shards_.size(), wave)));
            auto texts = map(std::exchange(units, {}));
            if (writing.valid()) writing.get();
            writing = std::async(std::launch::async, [&, texts = std::move(texts)] {
                for (const auto& [lines, rows] : texts) {
                    sink(lines);
                    row_sink(rows);
                }
            });
        }
        writing.get();
    });
}

void Assembler::write_interactions(const Sink& sink) const {
    sink(interaction_list_header());
    read_stored(rows_path(), sink);
}

}  // namespace tutti
