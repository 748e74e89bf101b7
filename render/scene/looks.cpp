#include "render/scene/looks.h"

#include "render/scene/names.h"
#include "render/scene/recording.h"

namespace lampwright {

const Look* findCueOrLook(const Scene& scene, Id id)
{
    const Look* cue = findById(scene.cues, id);
    return cue ? cue : findById(scene.looks, id);
}

Look* findCueOrLook(Scene& scene, Id id)
{
    return const_cast<Look*>(findCueOrLook(std::as_const(scene), id));
}

const Look* lookNamed(const Scene& scene, const QString& name)
{
    const auto found = std::ranges::find(scene.looks, name, &Item::name);
    return found == scene.looks.end() ? nullptr : &*found;
}

Look lookOf(const Scene& base, const std::vector<Light>& shown, const QString& name)
{
    Look look;
    look.name = uniqueName(name, namesOf(base.looks));
    for (size_t i = 0; i < shown.size(); ++i)
        if (LightValues values = cueableChanges(base.lights[i], shown[i]); !values.empty())
            look.lights[shown[i].id].values = std::move(values);
    return look;
}

} // namespace lampwright
