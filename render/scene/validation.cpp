#include "render/scene/validation.h"

#include "render/scene/item_kinds.h"
#include "render/scene/limits.h"
#include "render/scene/property.h"

#include <QSet>

namespace lampwright {
namespace {

using Problem = std::optional<QString>;

template <typename Owner>
Problem tableProblem(const Owner& owner)
{
    for (const Property<Owner>& property : propertiesOf<Owner>()) {
        if (!property.appliesTo(owner))
            continue;
        const Value value = property.get(owner);
        if (const Problem problem = property.problemWith(value))
            return QString("\"%1\" is %2 but %3").arg(property.key, describe(value), *problem);
    }
    return {};
}

Problem ownProblem(const Light& light)
{
    if (light.name.isEmpty())
        return "it needs a name";
    if (light.type == LightType::Luminaire && !light.profile.isSet())
        return "a luminaire needs a \"profile\"";
    return {};
}

Problem ownProblem(const Object& object)
{
    for (const auto& [name, change] : object.materials)
        if (const Problem problem = tableProblem(change))
            return QString("material \"%1\": %2").arg(name, *problem);
    return object.material ? tableProblem(*object.material) : Problem();
}

Problem ownProblem(const Meter& meter)
{
    if (meter.points && meter.points->x * meter.points->y > limits::meterPoints)
        return QString("\"points\" is %1 but the limit is %2 in all")
            .arg(describe(*meter.points))
            .arg(limits::meterPoints);
    return tableProblem(meter.target);
}

Problem ownProblem(const Room& room)
{
    for (const Opening& opening : room.openings)
        if (Problem problem = tableProblem(opening))
            return problem;
    for (const Problem& problem : {tableProblem(room.reflectance), tableProblem(room.target)})
        if (problem)
            return problem;
    return shapeProblemOf(room);
}

Problem ownProblem(const Underlay& underlay)
{
    return underlay.file.isSet() ? Problem() : "it needs a \"file\"";
}

Problem ownProblem(const NamedCamera& camera)
{
    if (camera.name.isEmpty())
        return "it needs a name";
    if (camera.position == camera.target)
        return QString(R"("position" and "target" are both %1)").arg(describe(camera.target));
    return {};
}

Problem ownProblem(const Look& /*cueOrLook*/)
{
    return {};
}

Problem ownProblem(const Variant& variant)
{
    return problemWith(*variant.design);
}

Problem ownProblem(const Layout& layout)
{
    if (placeCount(layout) > limits::lights)
        return QString("it has %1 lights but the limit is %2").arg(placeCount(layout)).arg(limits::lights);
    return {};
}

template <typename T>
Problem listProblem(const QString& noun, const std::vector<T>& items, const std::vector<T>& knownGood)
{
    for (size_t i = 0; i < items.size(); ++i) {
        if (i < knownGood.size() && items[i] == knownGood[i])
            continue;
        Problem problem = tableProblem(items[i]);
        if (!problem)
            problem = ownProblem(items[i]);
        if (problem)
            return QString("%1 \"%2\": %3").arg(noun, items[i].name, *problem);
    }
    return {};
}

Problem itemProblem(const Scene& scene, const Scene& knownGood)
{
    Problem problem;
    visitKinds([&](const auto& kind) {
        if (!problem)
            problem = listProblem(kind.noun, scene.*kind.list, knownGood.*kind.list);
    });
    return problem;
}

template <typename T>
Problem nameProblem(const char* plural, const std::vector<T>& items, const std::vector<T>& knownGood)
{
    if (std::ranges::equal(items, knownGood, {}, &Item::name, &Item::name))
        return {};
    QSet<QString> names;
    for (const Item& item : items) {
        if (names.contains(item.name))
            return QString("two %1 have the \"name\" \"%2\"").arg(QString(plural), item.name);
        names.insert(item.name);
    }
    return {};
}

Problem cameraProblem(const Camera& camera)
{
    if (const Problem problem = tableProblem(camera))
        return "camera: " + *problem;
    if (camera.position == camera.target)
        return QString("camera: \"position\" and \"target\" are both %1").arg(describe(camera.target));
    return {};
}

Problem sizeProblem(const Scene& scene)
{
    Problem problem;
    visitKinds([&](const auto& kind) {
        if (const auto count = std::ssize(scene.*kind.list); !problem && count > kind.limit)
            problem = QString("there are %1 %2 but the limit is %3").arg(count).arg(kind.plural).arg(kind.limit);
    });
    return problem;
}

Problem geometryProblem(const std::vector<Object>& objects, const std::vector<Object>& knownGood)
{
    const auto geometryOf = [](const Object& object) {
        return std::tie(object.enabled, object.shape, object.model.model);
    };
    if (std::ranges::equal(objects, knownGood, {}, geometryOf, geometryOf))
        return {};
    size_t parts = 0;
    size_t triangles = 0;
    for (const Object& object : objects) {
        if (!object.enabled || object.model.isMissing())
            continue;
        const Model* model = object.model.model.get();
        parts += model ? model->parts.size() : 1;
        triangles += model ? triangleCount(model->parts) : meshOf(object.shape)->triangles.size();
        for (const auto& [noun, count, limit] :
             {std::tuple("meshes", parts, limits::parts), {"triangles", triangles, limits::triangles}})
            if (std::cmp_greater(count, limit))
                return QString("there are %1 %2 or more, but the limit is %3").arg(count).arg(noun).arg(limit);
    }
    return {};
}

} // namespace

std::optional<QString> problemWith(const Scene& scene, const Scene& knownGood)
{
    for (const Problem& problem :
         {sizeProblem(scene), geometryProblem(scene.objects, knownGood.objects), tableProblem(scene),
          tableProblem(scene.ambient), tableProblem(scene.haze), cameraProblem(scene.camera),
          itemProblem(scene, knownGood), nameProblem("lights", scene.lights, knownGood.lights),
          nameProblem("cameras", scene.cameras, knownGood.cameras)})
        if (problem)
            return problem;
    return {};
}

} // namespace lampwright
