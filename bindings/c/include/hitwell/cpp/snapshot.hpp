// A world as it was when saved.

#pragma once

#include "core.hpp"

namespace hitwell {

/// Copies share all of it. One made with no arguments holds no world, and cannot be restored.
class Snapshot {
public:
    Snapshot() = default;
    /// Takes over the freeing of a snapshot.
    explicit Snapshot(hw_snapshot raw) : raw_(raw), owner_(detail::share(raw, hw_snapshot_free)) {}
    static Snapshot from_bytes(const void* bytes, std::size_t count) {
        return Snapshot(detail::get<hw_snapshot>(hw_snapshot_from_bytes, bytes, count));
    }
    static Snapshot from_bytes(Span<std::uint8_t> bytes) { return from_bytes(bytes.data(), bytes.size()); }

    std::vector<std::uint8_t> to_bytes() const { return detail::list<std::uint8_t>(hw_snapshot_to_bytes, raw_); }
    [[nodiscard]] Snapshot with_extra(const void* extra, std::size_t count) const {
        return Snapshot(detail::get<hw_snapshot>(hw_snapshot_with_extra, raw_, extra, count));
    }
    [[nodiscard]] Snapshot with_extra(Span<std::uint8_t> extra) const { return with_extra(extra.data(), extra.size()); }
    std::vector<std::uint8_t> extra() const { return detail::list<std::uint8_t>(hw_snapshot_extra, raw_); }
    hw_snapshot raw() const { return raw_; }

private:
    hw_snapshot raw_{};
    std::shared_ptr<const void> owner_;
};

} // namespace hitwell
