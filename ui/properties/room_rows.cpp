#include "ui/properties/room_rows.h"

#include "render/design/mounts.h"
#include "render/scene/rounding.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/panel_table.h"

namespace lampwright {

void showTargetsOfUse(Section& section, const Room& room)
{
    Room unstated = room;
    unstated.target = {};
    for (Binding& binding : section.bindings) {
        if (!binding.name.startsWith("target."))
            continue;
        const Value usual = findProperty(room.target, binding.info.key)->get(targetOf(unstated));
        const double* number = binding.count == 1 ? std::get_if<double>(&usual) : nullptr;
        binding.absentText = number               ? numberText(*number, binding.info.unit) + ", by its use"
                             : binding.count == 1 ? "None"
                                                  : "By use";
        if (number)
            binding.fallback = [usual](const Scene&, size_t) { return Value(usual); };
    }
}

void addOpeningRows(Section& section, const Room& room)
{
    for (size_t index = 0; index < room.openings.size(); ++index) {
        const Opening& now = room.openings[index];
        const auto openingIn = [id = room.id, index](auto& scene) {
            auto* owner = findById(scene.rooms, id);
            return owner && index < owner->openings.size() ? &owner->openings[index] : nullptr;
        };
        for (const PanelRow<Opening>& row : panelRowsOf<Opening>()) {
            if (!row.appliesTo(now) || row.key == "type" || row.key == "wall")
                continue;
            const auto get = [&row, openingIn](const Scene& scene, size_t) {
                const Opening* opening = openingIn(scene);
                return row.get(opening ? *opening : Opening());
            };
            section.bindings.push_back({row,
                                        QString("opening%1.%2").arg(index + 1).arg(row.key),
                                        QString("Opening %1: %2").arg(index + 1).arg(openingName(now.type)),
                                        {},
                                        1,
                                        get,
                                        get,
                                        [&row, openingIn](Scene& scene, size_t, const Value& value) {
                                            if (Opening* opening = openingIn(scene))
                                                row.set(*opening, value);
                                        }});
        }
    }
}

void addHeightRow(Section& section, const std::function<const Light*(const Scene&, size_t)>& lightIn)
{
    const auto position = std::ranges::find(section.bindings, "light.position", &Binding::name);
    if (position == section.bindings.end())
        return;
    const auto floorUnder = [](const Scene& scene, const dvec3& point) {
        const Room* room = roomAt(scene.rooms, point);
        return room ? room->floor : 0;
    };
    const auto get = [=](const Scene& scene, size_t subject) {
        const Light* light = lightIn(scene, subject);
        return light ? Value(withoutNoise(light->position.y - floorUnder(scene, light->position))) : Value();
    };
    const auto set = [=, setPosition = position->set](Scene& scene, size_t subject, const Value& value) {
        if (const Light* light = lightIn(scene, subject))
            setPosition(scene, subject,
                        atHeight(onPlan(light->position),
                                 withoutNoise(floorUnder(scene, light->position) + std::get<double>(value))));
    };
    section.bindings.insert(position + 1,
                            {{"height", "Height", PropertyKind::Number, "m", {}, "Above the floor of its room."},
                             "light.height",
                             {},
                             {},
                             position->count,
                             get,
                             get,
                             set});
}

} // namespace lampwright
