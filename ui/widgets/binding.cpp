#include "ui/widgets/binding.h"

namespace lampwright {

Value Binding::effective(const Scene& scene, size_t subject) const
{
    const Value value = get(scene, subject);
    return std::holds_alternative<std::monostate>(value) ? fallback(scene, subject) : value;
}

std::vector<Value> Binding::effectiveValues(const Scene& scene) const
{
    std::vector<Value> values(count);
    for (size_t subject = 0; subject < count; ++subject)
        values[subject] = effective(scene, subject);
    return values;
}

Document::Edit Binding::editFor(const Change& change) const
{
    return [this, change](Scene& scene) {
        for (size_t subject = 0; subject < count; ++subject) {
            const Value value = change(subject);
            if (value != get(scene, subject) && !info.problemWith(value))
                set(scene, subject, value);
        }
    };
}

void Binding::apply(Document& document, const Change& change) const
{
    for (size_t subject = 0; subject < count; ++subject) {
        if (const auto problem = info.problemWith(change(subject))) {
            emit document.editRefused(info.label + ' ' + *problem);
            return;
        }
    }
    document.edit(undoText(), editFor(change));
}

void Binding::assign(Document& document, const Value& value) const
{
    apply(document, [&value](size_t) { return value; });
}

std::optional<Value> Binding::commonValue(const Scene& scene) const
{
    return common([&](size_t subject) { return get(scene, subject); });
}

} // namespace lampwright
