#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "features/common/inputs.hpp"
#include "features/common/option_list.hpp"
#include "features/common/plan.hpp"
#include "tutti/error.hpp"

namespace tutti {

struct Invocation;

/// All that the rest of the program knows of a command.
struct Feature {
    std::string_view name;
    std::string_view purpose;
    std::string_view example;
    /// Makes `invocation` one of this feature, and returns the options that fill it in.
    OptionList (*bind)(Invocation& invocation);
    /// What the other ranks must be able to serve for it.
    std::vector<JobKind> jobs{};
    /// The files that it may write whatever its options, besides results.h5 and report.html.
    std::string_view files{};
    PageKind page{};
};

/// The names in a feature's `files`, with results.h5 and report.html if it has any.
std::vector<std::string> result_files(std::string_view files);

/// One call of a command, with all its options.
struct Invocation {
    CommonArguments common;
    std::any options;  ///< a shared pointer to the feature's own
    std::function<Plan(Inputs, const CommonArguments&)> prepare;
    std::string_view files;
    PageKind page;

    /// Makes the options that `bind` fills in, and that `prepare_from` will get.
    template <class Options>
    Options& hold(Plan (*prepare_from)(Inputs, const CommonArguments&, const Options&)) {
        const auto held = std::make_shared<Options>();
        options = held;
        prepare = [=](Inputs inputs, const CommonArguments& given) {
            return prepare_from(std::move(inputs), given, *held);
        };
        return *held;
    }

    /// Reads and checks the inputs.
    Plan plan(InputCache& cache) const;
};

/// The options of every command. Returns the one for the output folder.
Option& add_common(OptionList& list, CommonArguments& common);

Invocation invocation_of(const Feature& feature, const std::vector<GivenOption>& given);

}  // namespace tutti
