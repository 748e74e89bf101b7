#include "render/scene/object.h"

#include "render/scene/bearing.h"
#include "render/scene/changed_material.h"
#include "render/scene/rounding.h"

#include <glm/ext.hpp>

#include <algorithm>

namespace lampwright {
namespace {

void changeMaterials(const Object& object, std::vector<Part>& parts)
{
    std::map<QString, ChangedMaterial> changed;
    const auto uses = materialUsesOf(object.model.model);
    for (const auto& [name, change] : object.materials)
        if (const MaterialUse* use = findUse(*uses, name))
            changed[name] = changedMaterial(*use, change);
    for (Part& part : parts) {
        const auto found = changed.find(part.material->name);
        if (found == changed.end())
            continue;
        part.material = found->second.material;
        if (!found->second.keepsVertexColors)
            part.mesh = withoutVertexColors(part.mesh);
    }
}

void applyPartStates(const Object& object, std::vector<Part>& parts)
{
    const auto hasState = [&](const Part& part, PartState state) {
        const auto found = object.parts.find(part.name);
        return found != object.parts.end() && found->second == state;
    };
    std::erase_if(parts, [&](const Part& part) { return hasState(part, PartState::Off); });
    for (Part& part : parts)
        part.isHidden = hasState(part, PartState::Hidden);
}

} // namespace

dmat4 transformOf(const Object& object)
{
    const dmat4 turn = mat4_cast(glm::dquat(radians(object.rotation)));
    return scale(translate(dmat4(1), object.position) * turn, object.scale);
}

std::vector<Part> partsOf(const Object& object)
{
    std::vector<Part> parts;
    if (!object.model.isSet()) {
        static const auto grey = std::make_shared<const Material>();
        const dvec3 size = object.shape == Shape::Plane ? dvec3(object.size.x, 1, object.size.z) : object.size;
        parts.push_back({meshOf(object.shape), grey, scale(dmat4(1), size)});
    } else if (object.model.model) {
        parts = object.model.model->parts;
        applyPartStates(object, parts);
        if (!object.materials.empty())
            changeMaterials(object, parts);
    }
    const dmat4 transform = transformOf(object);
    const auto material = object.material ? std::make_shared<const Material>(*object.material) : nullptr;
    for (Part& part : parts) {
        part.transform = transform * part.transform;
        part.object = object.id;
        part.isHidden |= !object.visible;
        if (material)
            part.material = material;
    }
    return parts;
}

std::vector<Part> partsOf(const std::vector<Object>& objects)
{
    std::vector<Part> parts;
    for (const Object& object : objects)
        if (object.enabled)
            std::ranges::move(partsOf(object), std::back_inserter(parts));
    return parts;
}

double statedNorthOf(const std::vector<Object>& objects)
{
    for (const Object& object : objects)
        if (const Model* model = object.model.model.get(); object.enabled && model && model->north)
            return roundedToStep(bearingOf(dmat3(transformOf(object)) * vectorOf({*model->north, 0})).azimuth, 0.01);
    return 0;
}

bool sameSurfaces(const std::vector<Object>& a, const std::vector<Object>& b)
{
    return std::ranges::equal(a, b, [](Object first, const Object& second) {
        first.name = second.name;
        first.follows = second.follows;
        first.catches = second.catches;
        return first == second;
    });
}

} // namespace lampwright
