#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "features/common/feature.hpp"
#include "tutti/result.hpp"

namespace tutti {

/// Calls `work` on rank 0, with the context's ranks, threads, stop token and progress sink. The
/// other ranks serve `jobs` meanwhile. Options that name one of the context's files are pointed at
/// it.
Result run_in_context(const Context& context, std::span<const JobKind> jobs,
                      std::vector<GivenOption> given,
                      const std::function<Result(Workers&, const std::vector<GivenOption>&)>& work);

/// Sets the threads. Returns false if another of srun's tasks does this `part` of this job.
bool start_job(Workers& workers, const CommonArguments& common, const std::string& part = {});

Result run_invocation(Workers& workers, const Invocation& invocation);

Result call_feature(const Context& context, const Feature& feature,
                    const std::vector<GivenOption>& given);

/// The options whose values differ from `defaults`, and those that are required.
std::vector<GivenOption> changed_options(const OptionList& list,
                                         const std::vector<GivenOption>& defaults);

/// Typed options take the same way as those of the command line, and so get the same checks.
template <class Options>
Result call_with(const Context& context, const Feature& feature, const Options& options,
                 const CommonOptions& common) {
    Invocation invocation;
    const auto list = feature.bind(invocation);
    const auto defaults = list.values();
    *std::any_cast<std::shared_ptr<Options>>(invocation.options) = options;
    static_cast<CommonOptions&>(invocation.common) = common;
    return call_feature(context, feature, changed_options(list, defaults));
}

/// Makes the report of a result whose folder holds one.
std::function<std::string()> saved_report(const std::filesystem::path& folder);

}  // namespace tutti
