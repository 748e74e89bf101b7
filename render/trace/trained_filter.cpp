#include "render/trace/trained_filter.h"

#ifdef LAMPWRIGHT_HAS_OIDN
#include <OpenImageDenoise/oidn.hpp>

namespace lampwright {
namespace {

/// Larger pictures are done in tiles.
constexpr int mostMegabytes = 1024;

/// No exception may pass through the library.
bool goesOn(void* progress, double fraction)
{
    try {
        static_cast<const Progress*>(progress)->report(fraction);
        return true;
    } catch (const Cancelled&) {
        return false;
    }
}

} // namespace

std::optional<Picture> denoisedByTrainedFilter(const Film& film, const Progress& progress)
{
    progress.report(0);
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    if (!device || film.samples == 0)
        return {};
    device.set("setAffinity", false);
    device.commit();

    // It would make blots of them.
    Picture picture = withFirefliesSpread(film);
    std::vector<vec3> albedos;
    std::vector<vec3> normals;
    for (const Film::Pixel& pixel : film.pixels) {
        albedos.push_back(min(pixel.albedo / static_cast<float>(film.samples), 1.0F));
        normals.push_back(pixel.normal / static_cast<float>(film.samples));
    }
    oidn::FilterRef filter = device.newFilter("RT");
    for (const auto& [name, pixels] :
         {std::pair{"color", &picture.pixels}, {"albedo", &albedos}, {"normal", &normals}, {"output", &picture.pixels}})
        filter.setImage(name, pixels->data(), oidn::Format::Float3, film.size.x, film.size.y);
    filter.set("hdr", true);
    filter.set("maxMemoryMB", mostMegabytes);
    Progress monitor = progress;
    filter.setProgressMonitorFunction(goesOn, &monitor);
    filter.commit();
    filter.execute();

    const oidn::Error error = device.getError();
    if (error == oidn::Error::Cancelled)
        throw Cancelled();
    return error == oidn::Error::None ? std::optional(std::move(picture)) : std::nullopt;
}

bool hasTrainedFilter()
{
    return oidn::newDevice(oidn::DeviceType::CPU).getHandle() != nullptr;
}

} // namespace lampwright

#else

namespace lampwright {

std::optional<Picture> denoisedByTrainedFilter(const Film& /*film*/, const Progress& /*progress*/)
{
    return {};
}

bool hasTrainedFilter()
{
    return false;
}

} // namespace lampwright

#endif
