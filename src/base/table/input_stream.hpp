#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "base/table/input_file.hpp"

struct archive;

namespace tutti {

/// Reads a file of any size piece by piece. It undoes compression, and walks through a zip or tar
/// archive in stored order. Any other file counts as an archive of one member without a name.
class InputStream {
public:
    explicit InputStream(const std::filesystem::path& path);
    /// `file` must outlive the stream.
    explicit InputStream(const InputFile& file);

    /// Moves to the first member, then to the next. Folders and links are passed over.
    bool next_member();
    const std::string& member() const { return member_; }
    /// How messages name the current member.
    std::string name() const { return member_.empty() ? name_ : name_ + '/' + member_; }

    /// Appends up to `most` bytes of the member, and returns how many. Fewer means that it has
    /// ended.
    std::size_t read(std::string& target, std::size_t most);
    /// Appends the rest of the member, and returns its size. Throws if that is `room` or more.
    std::size_t read_rest(std::string& target, std::size_t room = max_input_bytes);
    InputFile rest();

private:
    void check(long status) const;
    bool has_at_least(std::size_t bytes) const;

    std::string name_;
    std::string member_;
    std::size_t members_seen_ = 0;
    std::size_t member_bytes_read_ = 0;
    std::shared_ptr<archive> reader_;
    std::function<InputStream()> reopen_;  ///< empty for a pipe
};

}  // namespace tutti
