#include <utility>

#include "base/parallel/stop.hpp"

namespace tutti {
namespace {

thread_local std::stop_source scoped_source{std::nostopstate};

}  // namespace

StopScope::StopScope(std::stop_source source)
    : outer_(std::exchange(scoped_source, std::move(source))) {}

StopScope::~StopScope() {
    scoped_source = std::move(outer_);
}

std::stop_source current_stop_source() {
    return scoped_source;
}

void request_stop() {
    scoped_source.request_stop();
}

bool stop_requested() {
    return scoped_source.stop_requested();
}

}  // namespace tutti
