#include "render/design/hanging.h"

#include "render/design/aiming.h"
#include "render/design/light_changes.h"
#include "render/design/new_items.h"
#include "render/design/placing.h"
#include "render/lights/traits.h"
#include "render/scene/names.h"
#include "render/scene/photometry.h"
#include "render/scene/rounding.h"

#include <QFileInfo>

namespace lampwright {
namespace {

// In metres.
constexpr double openAirHeight = 2.5;
constexpr double highestCeiling = 30;
constexpr double wallClearance = 0.8;
constexpr double headStart = 0.002; ///< Of a ray from a surface.

constexpr dvec3 upwards{0, 1, 0};

/// What is less than a metre above the point is a desk or a shelf, if there is anything further up.
std::optional<Pick> ceilingAbove(const SurfaceFinder& surfaces, const dvec3& point)
{
    const dvec3 top = point + highestCeiling * upwards;
    std::optional<Pick> first = surfaces.between(point + headStart * upwards, top);
    if (!first || first->position.y > point.y + 1)
        return first;
    const std::optional<Pick> higher = surfaces.between(point + upwards, top);
    return higher ? higher : first;
}

Light hungOver(const SurfaceFinder& surfaces, Light light, const Pick& place)
{
    const dvec3& normal = place.faceNormal;
    if (normal.y < -0.7)
        return mountedOn(std::move(light), place);
    dvec3 point = place.position;
    const bool isWall = normal.y < 0.3;
    if (isWall) {
        const dvec3 outwards = normalize(dvec3(normal.x, 0, normal.z));
        point += outwards * roomTowards(surfaces, point, outwards, headStart, 2 * wallClearance) / 2.0;
        setAim(light, aimOf(-upwards, -outwards));
    }
    point = {roundedToStep(point.x, 0.01), point.y, roundedToStep(point.z, 0.01)};
    const std::optional<Pick> ceiling =
        isWall ? surfaces.between(point, point + highestCeiling * upwards) : ceilingAbove(surfaces, point);
    const double height = ceiling  ? ceiling->position.y - mountingGap(light)
                          : isWall ? std::max(point.y, surfaces.bounds().min.y + openAirHeight)
                                   : point.y + openAirHeight;
    light.position = {point.x, roundedToStep(height, 1e-4), point.z};
    return light;
}

/// Where a new spot would stand, but at a distance that suits a real fixture's output.
Light aimedAt(const Scene& scene, const SurfaceFinder& surfaces, Light light, const dvec3& point, double viewHeight)
{
    constexpr double leastViewHeight = 6;
    const Light stand = newLight(LightType::Luminaire, scene, surfaces,
                                 {.point = point, .viewHeight = std::max(viewHeight, leastViewHeight)});
    light.position = stand.position;
    light.direction = stand.direction;
    light.across = stand.across;
    return light;
}

bool isMadeToHang(const Light& light)
{
    return traitsOf(light).hasProfile && light.profile.photometry && light.profile.photometry->suspension > 0;
}

/// "Downlight" or "Downlight 3", and not a name that the user gave.
bool isNamedAfterItsProduct(const Light& light)
{
    const QString name = light.profile.isSet() ? luminaireName(light.profile) : usualPanel().name;
    return light.name == name || (light.name.section(' ', 0, -2) == name && light.name.section(' ', -1).toInt() > 0);
}

/// A luminaire that takes the place of another never sinks into the surface behind it, and stays fixed to one that the
/// other was fixed to.
void keepMounted(Light& light, const Light& before, const SurfaceFinder& surfaces)
{
    const dvec3 outwards = aimOf(light.direction).direction;
    const std::optional<Pick> mount = surfaces.meet({light.position + headStart * outwards, -outwards});
    if (!mount || mountingGap(light) == mountingGap(before))
        return;
    const double gap = dot(light.position - mount->position, outwards);
    const bool wasFixed = traitsOf(before).hasProfile && gap < mountingGap(before) + headStart;
    if (gap >= mountingGap(light) && !wasFixed)
        return;
    light.position = roundedToStep(mount->position + mountingGap(light) * outwards, 1e-4);
    if (isMadeToHang(light) && outwards.y < -0.7)
        light.mount = Fixing::Pendant;
    else if (light.mount == Fixing::Pendant)
        light.mount = mountingGap(light) > headStart ? Fixing::Surface : Fixing::Recessed;
}

bool isSameProduct(const Light& a, const Light& b)
{
    const LightTraits traits = traitsOf(a);
    if (a.type != b.type || !traits.hasPosition)
        return false;
    if (traits.hasProfile)
        return a.profile.path == b.profile.path && a.profile.variant == b.profile.variant;
    if (traits.hasSize)
        return a.shape == b.shape && sizeOf(a) == sizeOf(b) && a.spread == b.spread && lumensOf(a) == lumensOf(b);
    return a.intensity == b.intensity && a.radius == b.radius && (!traits.hasCone || a.cone == b.cone);
}

} // namespace

QString luminaireName(const FileLink& profile)
{
    constexpr int longestName = 32;
    const QString product = profile.photometry ? profile.photometry->product.simplified() : QString();
    for (const QString& name : {product, profile.variant})
        if (!name.isEmpty() && name.size() <= longestName)
            return name;
    const QString name = QFileInfo(profile.path).completeBaseName();
    return name.isEmpty() ? "Luminaire" : name;
}

Light luminaireOf(const FileLink& profile)
{
    Light light;
    light.name = luminaireName(profile);
    changeProfile(light, profile);
    light.visible = true;
    if (isMadeToHang(light))
        light.mount = Fixing::Pendant;
    return light;
}

Light luminaireFor(const Scene& scene, const SurfaceFinder& surfaces, const FileLink& profile, const Pick& place,
                   double viewHeight)
{
    const Light light = luminaireOf(profile);
    return profile.path.startsWith(":/luminaires/aimed/") ? aimedAt(scene, surfaces, light, place.position, viewHeight)
                                                          : hungOver(surfaces, light, place);
}

void swapLuminaires(Scene& scene, const SurfaceFinder& surfaces, const std::vector<Id>& ids, const FileLink& profile)
{
    const QSet<Id> wanted(ids.begin(), ids.end());
    UniqueNames names(namesOf(scene.lights));
    for (Light& light : scene.lights) {
        if (!wanted.contains(light.id) || !traitsOf(light).hasPosition)
            continue;
        const Light before = light;
        if (isNamedAfterItsProduct(light) && luminaireName(light.profile) != luminaireName(profile))
            light.name = names.take(luminaireName(profile));
        if (!traitsOf(light).hasAim) {
            light.direction = -upwards;
            light.across.reset();
        }
        changeProfile(light, profile);
        light.visible = light.visible || !traitsOf(before).hasProfile;
        light.flux.reset();
        light.size.reset();
        light.watts.reset();
        keepMounted(light, before, surfaces);
    }
    // A luminaire has its own length and flux, so it is no stretch of a strip.
    for (Layout& layout : scene.layouts)
        if (layout.shape == LayoutShape::Strip)
            std::erase_if(layout.lights, [&](Id id) { return wanted.contains(id); });
    std::erase_if(scene.layouts, [](const Layout& layout) { return layout.lights.empty(); });
}

std::vector<Id> lightsLike(const Scene& scene, const std::vector<Id>& ids)
{
    const QSet<Id> given(ids.begin(), ids.end());
    QSet<Id> stretches;
    for (const Layout& layout : scene.layouts)
        if (layout.shape == LayoutShape::Strip)
            stretches.unite({layout.lights.begin(), layout.lights.end()});
    std::vector<const Light*> products;
    const auto isOneOfThem = [&](const Light& light) {
        return std::ranges::any_of(products, [&](const Light* product) { return isSameProduct(*product, light); });
    };
    for (const Light& light : scene.lights)
        if (given.contains(light.id) && !isOneOfThem(light))
            products.push_back(&light);
    std::vector<Id> alike;
    for (const Light& light : scene.lights)
        if (!stretches.contains(light.id) && isOneOfThem(light))
            alike.push_back(light.id);
    return alike;
}

Pick ceilingOver(const SurfaceFinder& surfaces, const dvec3& point)
{
    return ceilingAbove(surfaces, point)
        .value_or(Pick{.position = point + openAirHeight * upwards, .faceNormal = -upwards});
}

StripCorner stripCornerOn(const Pick& place, StripAim aim)
{
    constexpr double flush = 0.002;
    constexpr double ledge = 0.05;
    constexpr double cove = 0.25;
    const dvec3& normal = place.faceNormal;
    const dvec3 facing = aim == StripAim::Away ? normal : aim == StripAim::Up ? upwards : -upwards;
    const double turn = dot(facing, normal);
    const double gap = turn > 0.7 ? flush : turn > -0.7 ? ledge : cove;
    return {roundedToStep(place.position + gap * normal, 1e-4), facing};
}

void turnPhotometry(Light& light)
{
    light.across = withoutNoise(aimOf(light.direction, light.across).up);
    if (light.size)
        std::swap(light.size->x, light.size->y);
}

} // namespace lampwright
