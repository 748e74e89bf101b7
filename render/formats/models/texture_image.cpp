#include "render/formats/models/texture_image.h"

#include "render/formats/files.h"

namespace lampwright {
namespace {

/// The origin rides in the pointer's deleter, so the scene's types need know nothing of it.
struct OriginKeeper {
    ImageFile file;

    void operator()(const QImage* image) const { delete image; }
};

} // namespace

std::shared_ptr<const QImage> textureImage(const ImageFile& file)
{
    return {new QImage(decodeImage(file.bytes, file.name)), OriginKeeper{file}};
}

const ImageFile* originOf(const std::shared_ptr<const QImage>& image)
{
    const auto* keeper = std::get_deleter<OriginKeeper>(image);
    return keeper ? &keeper->file : nullptr;
}

} // namespace lampwright
