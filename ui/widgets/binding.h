#pragma once

#include "render/scene/property.h"
#include "ui/document.h"

namespace lampwright {

/// One property of one or more subjects, whatever their type: what a row of the panel reads and writes.
struct Binding {
    /// Gives a subject's new value.
    using Change = std::function<Value(size_t subject)>;

    PropertyInfo info;
    QString name;       ///< "light.cone"; its editors' object names start with this.
    QString heading;    ///< Starts a group of rows.
    QString absentText; ///< Says what an absent value means; if empty, the fallback is shown.
    size_t count = 0;
    std::function<Value(const Scene&, size_t subject)> get;
    std::function<Value(const Scene&, size_t subject)> fallback; ///< In effect while the value is absent.
    std::function<void(Scene&, size_t subject, const Value&)> set;

    Value effective(const Scene& scene, size_t subject) const;
    std::vector<Value> effectiveValues(const Scene& scene) const;
    QString undoText() const { return "Change " + info.label; }

    /// Writes only to the subjects whose value changes. The binding must outlive the result.
    Document::Edit editFor(const Change& change) const;
    /// As one undo step; or not at all, with a message, if any subject's new value is not allowed.
    void apply(Document& document, const Change& change) const;
    void assign(Document& document, const Value& value) const;

    /// `read(subject)` if that is the same for every subject.
    template <typename Read>
    auto common(const Read& read) const -> std::optional<decltype(read(0))>
    {
        auto first = read(0);
        for (size_t subject = 1; subject < count; ++subject)
            if (read(subject) != first)
                return {};
        return first;
    }

    std::optional<Value> commonValue(const Scene& scene) const;
};

} // namespace lampwright
